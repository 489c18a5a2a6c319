#pragma once

#include "render/buildings/building_meshes.h"
#include "render/buildings/facades.h"
#include "render/buildings/highlights.h"
#include "render/land/grass_blades.h"
#include "render/land/prop_meshes.h"
#include "render/land/ribbon_meshes.h"
#include "render/land/street_lights.h"
#include "render/land/terrain_mesh.h"
#include "render/land/tree_meshes.h"
#include "render/result_textures.h"
#include "scene/scene_in_time.h"

namespace sunfield {

/// The GPU meshes and textures of one scene.
struct GpuScene {
    GpuScene(const Scene& scene, const Presentation& presentation)
        : buildings(scene),
          facades(scene, presentation, buildings.atlas()),
          trees(scene),
          props(scene),
          raised_ways(scene, true),
          paint(scene, false),
          ground(scene),
          overlay(presentation.overlay) {}

    /// Uploads what has changed in the scene that it was made from.
    void follow(const Scene& scene, const SceneInTime::Changes& changes) {
        buildings.forget(changes.tiles);
        if (changes.streets) {
            ground.load_streets(scene);
        }
        if (changes.cover) {
            ground.repaint_cover();
            street_lights.forget();
        }
        if (changes.ribbons) {
            raised_ways.load(scene, true);
            paint.load(scene, false);
        }
    }

    BuildingMeshes buildings;
    Facades facades;
    TreeMeshes trees;
    PropMeshes props;
    RibbonMeshes raised_ways;
    RibbonMeshes paint;
    Ground ground;
    ResultTextures overlay;
    TerrainMesh terrain;
    GrassBlades grass;
    StreetLights street_lights;
    Highlights highlights;
};

}  // namespace sunfield
