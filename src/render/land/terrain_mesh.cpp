#include "render/land/terrain_mesh.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr int patch_cells = 16;
constexpr double root_m = 1 << 21;

struct Patch {
    glm::dvec2 corner;
    double side_m;
    double range_m;
};

/// The distance measure that drives the LOD. It is the same for a point whichever patch the point is in, so
/// patches meet exactly.
struct Ranging {
    glm::dvec2 eye;
    double above_m;
    double level_weight;  ///< 0 for an orthographic view, where everything is at one distance; otherwise 1.
    double split;         ///< A patch splits when it is nearer than this many of its sides.

    [[nodiscard]] double range_to(const Box2& box) const {
        return std::hypot(level_weight * box.distance(eye), above_m);
    }
};

Ranging ranging_for(const Frame& frame) {
    const View& view = frame.view;
    const glm::dvec3 eye = view.camera.eye;
    const double patch_per_m = patch_cells * frame.settings.terrain.triangle_px * view.metres_per_pixel(1);
    if (view.camera.orthographic()) {
        return {eye, 3 * patch_per_m, 0, 3};
    }
    const Landscape& land = frame.scene.land;
    const double above_m = std::max(eye.z - land.highest_m, 0.5 * std::abs(eye.z - land.terrain.z(eye)));
    return {eye, above_m, 1, std::clamp(1 / patch_per_m, 3.0, 400.0)};
}

std::vector<Patch> choose_patches(const Frame& frame, const Ranging& ranging,
                                  const glm::dmat4& clip_from_world) {
    const Landscape& land = frame.scene.land;
    const double reach_m = terrain_reach_m(land, frame.view.camera.eye);
    // Patches get finer than the data, because grass and trees stand on its curved cells, not on triangles.
    const double smallest_m = patch_cells * land.terrain.levels.front().elevation.cell_m / 3;
    const Frustum frustum(clip_from_world);
    std::vector<Patch> chosen;
    std::vector<Patch> pending{{glm::dvec2(-root_m / 2), root_m, 0}};
    while (!pending.empty()) {
        Patch patch = pending.back();
        pending.pop_back();
        const Box2 box{patch.corner, patch.corner + patch.side_m};
        const glm::dvec2 drops = land.terrain.drops_within(box);
        const glm::dvec2 heights = land.elevations_within(box) - glm::dvec2(drops.y, drops.x);
        if (box.distance(ranging.eye) > reach_m ||
            !frustum.may_show({{box.min, heights.x}, {box.max, heights.y}})) {
            continue;
        }
        patch.range_m = ranging.range_to(box);
        if (patch.range_m >= ranging.split * patch.side_m || patch.side_m / 2 < smallest_m) {
            chosen.push_back(patch);
            continue;
        }
        for (const glm::dvec2 quarter : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            pending.push_back({patch.corner + quarter * (patch.side_m / 2), patch.side_m / 2, 0});
        }
    }
    std::ranges::stable_sort(chosen, {}, &Patch::range_m);
    return chosen;
}

}  // namespace

double terrain_reach_m(const Landscape& land, glm::dvec3 eye) {
    const auto horizon = [&](double elevation) {
        return std::sqrt(2 * earth_radius_m * std::max(elevation - land.lowest_m, 1.0));
    };
    return std::min(horizon(std::abs(eye.z) + land.terrain.drop(eye)) + horizon(land.highest_m) + 5000,
                    root_m / 2);
}

TerrainMesh::TerrainMesh() {
    std::vector<GLushort> indices;
    constexpr int row = patch_cells + 1;
    for (int y = 0; y < patch_cells; ++y) {
        for (int x = 0; x < patch_cells; ++x) {
            for (const int offset : {0, 1, row + 1, 0, row + 1, row}) {
                indices.push_back(y * row + x + offset);
            }
        }
    }
    glBindVertexArray(layout_.name());
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_, indices);
    glBindVertexArray(0);
}

void TerrainMesh::draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world) const {
    const Ranging ranging = ranging_for(frame);

    // Patch corners are whole metres, halves or quarters away from this point, so floats hold them exactly.
    const glm::dvec2 whole = glm::round(ranging.eye);
    program.set("u_whole_metre", glm::vec2(whole - ranging.eye));
    program.set("u_ranging", glm::vec3(ranging.above_m, ranging.level_weight, ranging.split));
    frame.bind_projection(program, clip_from_world, frame.view.anchor());
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(layout_.name());
    for (const Patch& patch : choose_patches(frame, ranging, clip_from_world)) {
        program.set("u_patch", glm::vec3(patch.corner - whole, patch.side_m));
        frame.draw_triangles(std::size_t{2} * patch_cells * patch_cells, GL_UNSIGNED_SHORT);
    }
}

}  // namespace sunfield
