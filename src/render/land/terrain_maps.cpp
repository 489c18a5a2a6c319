#include "render/land/terrain_maps.h"

#include <algorithm>

#include "render/gl/driver.h"
#include "scene/terrain_shade.h"

namespace sunfield {

TerrainMaps::TerrainMaps(const Landscape& land) : land_(land) {
    const std::vector<TerrainLevel>& levels = land.terrain.levels;
    for (const TerrainLevel& level : levels) {
        layouts_.push_back(NestedMaps::layout_of(level.elevation));
    }
    // Half floats are too coarse for heights, so terrain.glsl filters them itself if the driver cannot.
    heights_.allocate(GL_RG32F, layouts_, gl::filters_exactly() ? GL_LINEAR : GL_NEAREST);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        std::vector<glm::vec2> pairs(levels[i].elevation.values.size());
        std::ranges::transform(levels[i].elevation.values, levels[i].water_depth.values, pairs.begin(),
                               [](float elevation, float depth) { return glm::vec2(elevation, depth); });
        heights_.upload(i, GL_RG, GL_FLOAT, pairs.data());
    }
    for (std::size_t i = 0; i < land.relief.size(); ++i) {
        relief_.allocate(GL_RGBA8, layouts_);
        relief_.upload(i, GL_RGBA, GL_UNSIGNED_BYTE, land.relief[i].values.data());
    }
}

void TerrainMaps::cast_shade(glm::dvec3 to_sun) {
    if (to_sun == shaded_from_) {
        return;
    }
    shaded_from_ = to_sun;
    shade_terrain(land_.terrain, to_sun, shade_depths_);
    shade_.allocate(shade_format_, layouts_);
    for (std::size_t i = 0; i < shade_depths_.size(); ++i) {
        shade_.upload(i, GL_RED, GL_FLOAT, shade_depths_[i].values.data());
    }
}

void TerrainMaps::bind(const Frame& frame, gl::Program& program) const {
    heights_.bind_nest(program, "u_terrain", frame.view.anchor());
    program.set("u_heights", heights_.texture());
    program.set("u_relief", relief_.texture());
    program.set("u_terrain_shade", shade_.texture());
    program.set("u_shade_softness", 0.002 + 0.3 * std::max(shaded_from_.z, 0.0));
}

}  // namespace sunfield
