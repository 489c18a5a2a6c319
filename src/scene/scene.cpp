#include "scene/scene.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

void raise_cells(Grid<float>& grid, glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, float height) {
    const auto raise = [&](glm::ivec2 cell) {
        if (grid.holds(cell)) {
            grid[cell] = std::max(grid[cell], height);
        }
    };
    raise(grid.cell_at(a));
    const glm::ivec2 low = glm::max(grid.cell_at(glm::min(a, glm::min(b, c))), 0);
    const glm::ivec2 high = glm::min(grid.cell_at(glm::max(a, glm::max(b, c))), grid.size - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::dvec2 p = grid.centre_of({x, y});
            if (cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 && cross(a - c, p - c) >= 0) {
                raise({x, y});
            }
        }
    }
}

}  // namespace

std::uint32_t pack_normal_rise(glm::dvec3 normal, double rise) {
    glm::dvec2 folded = glm::dvec2(normal) / (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z));
    if (normal.z < 0) {
        folded = {std::copysign(1 - std::abs(folded.y), folded.x),
                  std::copysign(1 - std::abs(folded.x), folded.y)};
    }
    const glm::uvec2 bits(glm::round(folded * 2047.0) + 2047.0);
    return bits.x | bits.y << 12U |
           static_cast<std::uint32_t>(std::lround(std::clamp(rise, 0.0, 1.0) * 255)) << 24U;
}

FaceCode wall_code(glm::dvec2 size_m, glm::dvec2 from_corner_m, WallRole role) {
    FaceCode code =
        glm::clamp(glm::round(32.0 * glm::dvec4(size_m, from_corner_m)), {1, 1, 0, 0}, glm::dvec4(65535));
    code.w |= static_cast<unsigned>(role) << 14U;
    return code;
}

FaceCode paint_code(Srgb color, double roughness) {
    return {1 + std::lround(255 * std::clamp(roughness, 0.05, 1.0)), 0, color.hex >> 16U,
            color.hex & 0xFFFFU};
}

Measures measure(const Scene& scene) {
    Measures sum;
    for (const Tile& tile : scene.tiles) {
        sum.volume_m3 -= tile.open_volume_m3;
        sum.roof_area_m2 -= tile.hidden_area_m2;
        for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
            const glm::dvec3 a = tile.position(i);
            const glm::dvec3 b = tile.position(i + 1);
            const glm::dvec3 c = tile.position(i + 2);
            const double plan_area = cross(glm::dvec2(b - a), glm::dvec2(c - a)) / 2;
            sum.roof_area_m2 += std::max(plan_area, 0.0);
            sum.volume_m3 += plan_area * (a.z + b.z + c.z) / 3;
        }
    }
    return sum;
}

Grid<float> roof_heights(const Scene& scene, const Box2& box, double cell_m) {
    Grid<float> grid(box, cell_m, no_roof);
    for (const Tile& tile : scene.tiles) {
        if (plan(tile.bounds).overlap(box).empty()) {
            continue;
        }
        for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
            const glm::dvec3 a = tile.position(i);
            const glm::dvec2 b = tile.position(i + 1);
            const glm::dvec2 c = tile.position(i + 2);
            if (cross(b - glm::dvec2(a), c - glm::dvec2(a)) > 0) {
                raise_cells(grid, a, b, c, static_cast<float>(a.z));
            }
        }
    }
    return grid;
}

}  // namespace sunfield
