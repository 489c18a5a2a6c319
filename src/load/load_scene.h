#pragma once

#include "document/project_spec.h"
#include "scene/loaded_scene.h"
#include "sunfield/observer.h"

namespace sunfield {

/// A callback that does further work on a scene that has just been loaded.
using Finishing = std::function<void(const ProjectSpec&, LoadedScene&, Observer&)>;

/// Reads the inputs of `spec` and builds their meshes. Tells the observer what was read and what was guessed.
/// Throws InputError for an input that cannot be used.
[[nodiscard]] LoadedScene load_scene(const ProjectSpec& spec, Observer& observer);

}  // namespace sunfield
