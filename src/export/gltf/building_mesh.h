#pragma once

#include <span>

#include "export/gltf/facades.h"

namespace sunfield::gltf {

/// Consecutive triangles of one building.
struct Run {
    const Tile* tile;
    std::size_t first;  ///< In the tile's indices.
    std::size_t end;
};

/// For each building, its triangles; none if it is not drawn.
[[nodiscard]] std::vector<std::vector<Run>> runs_by_building(const Scene& scene);

/// Measured from `origin`, with the normal and the colour of each face at all of its corners.
[[nodiscard]] Mesh building_mesh(std::span<const Run> runs, const SceneBuilding& building, glm::dvec3 origin,
                                 const Settings& settings, BuildingMaterials& materials);

}  // namespace sunfield::gltf
