#pragma once

#include "render/building_meshes.h"
#include "render/grass_blades.h"
#include "render/terrain_mesh.h"
#include "render/tree_meshes.h"

namespace sunfield {

/// A scene in the driver's memory.
struct Models {
    explicit Models(const Scene& scene) : buildings(scene), trees(scene), ground(scene) {}

    BuildingMeshes buildings;
    TreeMeshes trees;
    Ground ground;
    TerrainMesh terrain;
    GrassBlades grass;
};

}  // namespace sunfield
