#pragma once

#include <optional>
#include <vector>

#include "export/gltf/document.h"
#include "export/gltf/gltf.h"

// Each of these functions adds one part of a site to a document, and returns that part's root nodes.

namespace sunfield::gltf {

/// Adds a group with a node for each building feature that is drawn.
[[nodiscard]] std::optional<int> add_buildings(Document& document, const GltfSource& source);

/// Adds the land, and the water if there is any. It renders their textures, so it needs an OpenGL driver.
[[nodiscard]] std::vector<int> add_ground(Document& document, const GltfSource& source, Observer& observer);

/// Adds a group with a node for each tree.
[[nodiscard]] std::optional<int> add_trees(Document& document, const GltfSource& source);

[[nodiscard]] int add_sun(Document& document, const GltfSource& source);
[[nodiscard]] int add_camera(Document& document, const GltfSource& source);

}  // namespace sunfield::gltf
