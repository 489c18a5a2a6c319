#pragma once

#include <optional>
#include <vector>

#include "export/gltf/document.h"
#include "export/gltf/gltf.h"

// Each of these adds one part of a site to a document, and returns the nodes that go at the top of its scene.

namespace sunfield::gltf {

/// A group with a node for each feature that is drawn.
[[nodiscard]] std::optional<int> add_buildings(Document& document, const GltfSource& source);

/// The land, and the water if there is any. It draws their textures, so it needs an OpenGL driver.
[[nodiscard]] std::vector<int> add_ground(Document& document, const GltfSource& source, Observer& observer);

/// A group with a node for each tree.
[[nodiscard]] std::optional<int> add_trees(Document& document, const GltfSource& source);

[[nodiscard]] int add_sun(Document& document, const GltfSource& source);
[[nodiscard]] int add_camera(Document& document, const GltfSource& source);

}  // namespace sunfield::gltf
