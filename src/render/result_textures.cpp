#include "render/result_textures.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/cells.h"

namespace sunfield {
namespace {

constexpr int width = 4096;

/// The bits of a texel that hold a level, which must match result_overlay.glsl. They are as few as a ramp of
/// 8-bit colours needs, because the rest tell one wall's cell from another. With too few of those, a surface
/// that has no sensor shows specks of other sensors' values.
constexpr std::uint32_t level_mask = 0x3FF;

/// Quantizes a value to between 1, at the bottom of the range, and `level_mask`. NaN becomes 0.
std::uint32_t level_of(float value, glm::dvec2 range) {
    return std::isnan(value)
               ? 0
               : 1 + static_cast<std::uint32_t>(std::lround(
                         (level_mask - 1) * std::clamp((value - range.x) / (range.y - range.x), 0.0, 1.0)));
}

/// Returns two independent hashes of a wall's cell: x chooses its slot, and y tells it from others there. One
/// hash for both would confuse some cells of a large study. They must match those in result_overlay.glsl.
glm::uvec2 key_of(const WallCell& wall, int slab) {
    glm::uvec2 key(0);
    for (const int part : {wall.side, wall.cell.x, wall.cell.y, slab}) {
        key = (key ^ static_cast<std::uint32_t>(part)) * glm::uvec2(0x9E3779B1U, 0x85EBCA6BU);
        key ^= key >> 15U;
    }
    return key;
}

}  // namespace

// Each texel holds a depth or a height as a float, and the quantized value. A wall's texel also holds 22 bits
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
            const glm::uvec2 key = key_of(wall, slab);
            std::size_t slot = key.x % slots;
            while (texels[first + slot].y != 0) {
                slot = (slot + 1) % slots;
            }
            texels[first + slot] = {std::bit_cast<std::uint32_t>(wall.depth_m),
                                    (key.y & ~level_mask) | level_of(wall.value, overlay.range)};
        }
    }
    wall_slots_ = {first, slots};
    table_.allocate(GL_RG32UI, {width, texels.size() / width});
    table_.upload(GL_RG_INTEGER, GL_UNSIGNED_INT, texels.data());
}

void ResultTextures::bind(const Frame& frame, gl::Program& program) const {
    const ResultOverlay& overlay = frame.presentation.overlay;
    if (!overlay.exists()) {
        return;
    }
    std::array<glm::vec3, ResultOverlay::ramp_stops> ramp{};
    const std::size_t last = overlay.ramp.size() - 1;
    for (std::size_t i = 0; i < ramp.size(); ++i) {
        ramp.at(i) =
            overlay.ramp.at(overlay.classes.empty() ? i * last / (ramp.size() - 1) : std::min(i, last))
                .linear();
    }
    program.set("u_overlay_is_classes", overlay.classes.empty() ? 0 : 1);
    program.set("u_overlay_leaves",
                static_cast<int>(level_of(overlay.of_leaves.value_or(no_value), overlay.range)));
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
