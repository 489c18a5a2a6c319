#include "render/heat_textures.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sunfield {
namespace {

constexpr int width = 4096;

/// One for the least value of the range, up to 65,535; 0 for none.
std::uint32_t level_of(float value, glm::dvec2 range) {
    return std::isnan(value) ? 0
                             : 1 + static_cast<std::uint32_t>(
                                       65534 * std::clamp((value - range.x) / (range.y - range.x), 0.0, 1.0));
}

/// As in heat.glsl.
std::uint32_t key_of(const WallCell& wall, int slab) {
    std::uint32_t key = 0;
    for (const int part : {wall.side, wall.cell.x, wall.cell.y, slab}) {
        key = (key ^ static_cast<std::uint32_t>(part)) * 0x9E3779B1U;
        key ^= key >> 15U;
    }
    return key;
}

}  // namespace

// A texel holds a depth or a height, as a float, and a level; for a wall also 16 bits of its key.
HeatTextures::HeatTextures(const HeatMap& heat) {
    if (!heat.exists()) {
        return;
    }
    const std::size_t first = heat.values.values.size();
    const std::size_t slots = 4 * heat.walls.size() + 1;
    std::vector<glm::uvec2> texels(((first + slots) / width + 1) * width);
    for (std::size_t i = 0; i < first; ++i) {
        texels[i] = {std::bit_cast<std::uint32_t>(heat.heights.values[i]),
                     level_of(heat.values.values[i], heat.range)};
    }
    for (const WallCell& wall : heat.walls) {
        const double slabs = wall.side == plan_side ? 0.5 : wall.depth_m / heat.values.cell_m / 8;
        for (auto slab = static_cast<int>(std::floor(slabs - 0.2)); slab <= slabs + 0.2; ++slab) {
            const std::uint32_t key = key_of(wall, slab);
            std::size_t slot = key % slots;
            while (texels[first + slot].y != 0) {
                slot = (slot + 1) % slots;
            }
            texels[first + slot] = {std::bit_cast<std::uint32_t>(wall.depth_m),
                                    (key & 0xFFFF0000U) | level_of(wall.value, heat.range)};
        }
    }
    wall_slots_ = {first, slots};
    table_.allocate(GL_RG32UI, {width, texels.size() / width});
    table_.upload(GL_RG_INTEGER, GL_UNSIGNED_INT, texels.data());
}

void HeatTextures::bind(const Frame& frame, gl::Program& program) const {
    const HeatMap& heat = frame.scene.heat;
    if (!heat.exists()) {
        return;
    }
    std::array<glm::vec3, 17> ramp{};
    for (std::size_t i = 0; i < ramp.size(); ++i) {
        ramp.at(i) = heat.ramp.at(i * (heat.ramp.size() - 1) / (ramp.size() - 1)).linear();
    }
    program.set("u_heat", table_);
    program.set("u_heat_ramp", ramp);
    program.set("u_heat_window",
                glm::vec3(glm::dvec2(frame.view.anchor()) - heat.values.corner, heat.values.cell_m));
    program.set("u_heat_opacity", heat.fades ? 0.0 : 1.0);
    program.set("u_heat_size", glm::vec2(heat.values.size));
    program.set("u_heat_first_wall", wall_slots_.x);
    program.set("u_heat_slots", wall_slots_.y);
}

}  // namespace sunfield
