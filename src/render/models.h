#pragma once

#include "render/building_meshes.h"
#include "render/facades.h"
#include "render/grass_blades.h"
#include "render/heat_textures.h"
#include "render/highlights.h"
#include "render/street_lights.h"
#include "render/terrain_mesh.h"
#include "render/tree_meshes.h"

namespace sunfield {

/// A scene in the driver's memory.
struct Models {
    explicit Models(const Scene& scene)
        : buildings(scene), facades(scene), trees(scene), ground(scene), heat(scene.heat) {}

    BuildingMeshes buildings;
    Facades facades;
    TreeMeshes trees;
    Ground ground;
    HeatTextures heat;
    TerrainMesh terrain;
    GrassBlades grass;
    StreetLights street_lights;
    Highlights highlights;
};

}  // namespace sunfield
