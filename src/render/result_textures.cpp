#include "render/result_textures.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sunfield {
namespace {

constexpr int width = 4096;

/// Quantizes a value to between 1, at the bottom of the range, and 65,535. NaN becomes 0.
std::uint32_t level_of(float value, glm::dvec2 range) {
    return std::isnan(value) ? 0
                             : 1 + static_cast<std::uint32_t>(
                                       65534 * std::clamp((value - range.x) / (range.y - range.x), 0.0, 1.0));
}

/// Returns the hash of a wall's cell. It must match the hash in result_overlay.glsl.
std::uint32_t key_of(const WallCell& wall, int slab) {
    std::uint32_t key = 0;
    for (const int part : {wall.side, wall.cell.x, wall.cell.y, slab}) {
        key = (key ^ static_cast<std::uint32_t>(part)) * 0x9E3779B1U;
        key ^= key >> 15U;
    }
    return key;
}

}  // namespace

// Each texel holds a depth or a height as a float, and the quantized value. A wall's texel also holds 16 bits
// of its hash.
ResultTextures::ResultTextures(const ResultOverlay& overlay) {
    if (!overlay.exists()) {
        return;
    }
    const std::size_t first = overlay.values.values.size();
    const std::size_t slots = 4 * overlay.walls.size() + 1;
    std::vector<glm::uvec2> texels(((first + slots) / width + 1) * width);
    for (std::size_t i = 0; i < first; ++i) {
        texels[i] = {std::bit_cast<std::uint32_t>(overlay.heights.values[i]),
                     level_of(overlay.values.values[i], overlay.range)};
    }
    for (const WallCell& wall : overlay.walls) {
        const double slabs = wall.side == plan_side ? 0.5 : wall.depth_m / overlay.values.cell_m / 8;
        for (auto slab = static_cast<int>(std::floor(slabs - 0.2)); slab <= slabs + 0.2; ++slab) {
            const std::uint32_t key = key_of(wall, slab);
            std::size_t slot = key % slots;
            while (texels[first + slot].y != 0) {
                slot = (slot + 1) % slots;
            }
            texels[first + slot] = {std::bit_cast<std::uint32_t>(wall.depth_m),
                                    (key & 0xFFFF0000U) | level_of(wall.value, overlay.range)};
        }
    }
    wall_slots_ = {first, slots};
    table_.allocate(GL_RG32UI, {width, texels.size() / width});
    table_.upload(GL_RG_INTEGER, GL_UNSIGNED_INT, texels.data());
}

void ResultTextures::bind(const Frame& frame, gl::Program& program) const {
    const ResultOverlay& overlay = frame.scene.overlay;
    if (!overlay.exists()) {
        return;
    }
    std::array<glm::vec3, 17> ramp{};
    for (std::size_t i = 0; i < ramp.size(); ++i) {
        ramp.at(i) = overlay.ramp.at(i * (overlay.ramp.size() - 1) / (ramp.size() - 1)).linear();
    }
    program.set("u_overlay", table_);
    program.set("u_overlay_ramp", ramp);
    program.set("u_overlay_window",
                glm::vec3(glm::dvec2(frame.view.anchor()) - overlay.values.corner, overlay.values.cell_m));
    program.set("u_overlay_opacity", overlay.fades ? 0.0 : 1.0);
    program.set("u_overlay_size", glm::vec2(overlay.values.size));
    program.set("u_overlay_first_wall", wall_slots_.x);
    program.set("u_overlay_slots", wall_slots_.y);
}

}  // namespace sunfield
