#pragma once

#include "document/project_spec.h"
#include "scene/loaded_scene.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Does more to a model that has just been loaded.
using Finishing = std::function<void(const ProjectSpec&, LoadedScene&, Observer&)>;

/// Tells the observer what was read and guessed.
[[nodiscard]] LoadedScene load_scene(const ProjectSpec& spec, Observer& observer);

}  // namespace sunfield
