#pragma once

#include "document/project_spec.h"
#include "import/load_site.h"
#include "scene/loaded_scene.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Builds the meshes of a site, and completes its summary from them.
[[nodiscard]] LoadedScene mesh_site(LoadedSite loaded, Observer& observer, KeptWork* kept = nullptr);

/// Reads the inputs of `spec` and builds their meshes. Tells the observer what was read and what was guessed.
/// Throws InputError for an input that cannot be used.
[[nodiscard]] LoadedScene load_scene(const ProjectSpec& spec, Observer& observer,
                                     const SiteChange& change = {}, KeptWork* kept = nullptr);

}  // namespace sunfield
