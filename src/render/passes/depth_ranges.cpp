#include "render/passes/depth_ranges.h"

#include <algorithm>

#include "render/land/terrain_mesh.h"

namespace sunfield {
namespace {

/// Returns the range of depths in which anything is drawn with triangles.
Box<glm::dvec1> drawn_depths(const Frame& frame) {
    const Landscape& land = frame.scene.land;
    const glm::dvec3 eye = frame.view.camera.eye;
    Box3 box = frame.scene.standing;
    if (land.exists()) {
        const GrassSettings& grass = frame.settings.grass;
        const double grass_m = std::max({grass.lawn_height_m.from, grass.lawn_height_m.to,
                                         grass.meadow_height_m.from, grass.meadow_height_m.to});
        const glm::dvec2 reach(land.terrain.has_relief ? terrain_reach_m(land, eye) : 1e4);
        const Box2 around{glm::dvec2(eye) - reach, glm::dvec2(eye) + reach};
        box.add({{around.min, land.lowest_m - land.terrain.drops_within(around).y},
                 {around.max, land.highest_m + grass_m}});
    }
    return box.empty() ? Box<glm::dvec1>() : frame.view.whole().depths_within(box.grown(1));
}

}  // namespace

void in_depth_ranges(const Frame& frame, const std::function<void(const glm::dmat4& clip_from_world)>& draw) {
    const Box<glm::dvec1> depths = drawn_depths(frame);
    if (depths.empty()) {
        return;
    }
    const glm::dvec3 eye = frame.view.camera.eye;
    const double above_m = std::abs(eye.z - frame.scene.land.terrain.z(eye));
    const double near = std::max(0.99 * depths.min.x, std::clamp(above_m / 8, 0.02, 1.0));
    const double far = 1.01 * std::max(near, depths.max.x);
    if (frame.view.camera.orthographic() || far < 2e4 * near) {
        draw(frame.view.clip_from_world(near, far));
        return;
    }
    const double split = std::min(std::sqrt(near * far) / 2, 150.0);
    glDepthRangef(0, 0.5F);
    draw(frame.view.clip_from_world(near, 1.002 * split));
    glDepthRangef(0.5F, 1);
    draw(frame.view.clip_from_world(split, far));
    glDepthRangef(0, 1);
}

}  // namespace sunfield
