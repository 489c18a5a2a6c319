#pragma once

#include <span>

#include "export/gltf/facades.h"

namespace sunfield::gltf {

/// Consecutive triangles of one building.
struct Run {
    const Tile* tile;
    std::size_t first;  ///< The start of the run in the tile's indices.
    std::size_t end;
};

/// Returns the triangles of each building. A building that is not drawn has none.
[[nodiscard]] std::vector<std::vector<Run>> runs_by_building(const Scene& scene);

/// Builds the mesh of one building, with positions relative to `origin`. Each face has its own normal and
/// colour at all of its corners.
[[nodiscard]] Mesh building_mesh(std::span<const Run> runs, const SceneBuilding& building,
                                 const BuildingMaterial& material, glm::dvec3 origin,
                                 BuildingMaterials& materials);

}  // namespace sunfield::gltf
