#include "scene/terrain_shade.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

/// Sweeps one level of the terrain away from the sun, and writes the shadow's height above the ground to
/// `depth`. `beyond` returns the z of the shadow's top, or else of the ground, at a place just outside the
/// level.
void sweep(const Grid<float>& elevation, glm::dvec2 tangent_point, glm::dvec3 to_sun, Grid<float>& depth,
           auto beyond) {
    const glm::dvec2 heading =
        glm::length(glm::dvec2(to_sun)) > 1e-6 ? glm::dvec2(to_sun) : glm::dvec2(1e-6, 0);
    const double longer = std::max(std::abs(heading.x), std::abs(heading.y));
    const glm::vec2 step = glm::abs(heading) / longer;
    const auto fall_m = static_cast<float>(elevation.cell_m * to_sun.z / longer);

    // Cells are visited from the corner nearest the sun, so a cell's light passes over three neighbours that
    // are already done.
    const glm::ivec2 size = elevation.size;
    const glm::ivec2 away(heading.x > 0 ? -1 : 1, heading.y > 0 ? -1 : 1);
    const glm::ivec2 first(away.x < 0 ? size.x - 1 : 0, away.y < 0 ? size.y - 1 : 0);
    const auto place = [&](int column, int row) {
        return elevation.centre_of(first + away * glm::ivec2(column, row));
    };
    const float from_corner = step.x * step.y;
    const float from_beside = step.x - from_corner;
    const float from_above = step.y - from_corner;

    std::vector<float> last(size.x + 1);
    std::vector<float> tops(size.x + 1);
    std::vector<float> column_drops(size.x);
    for (int column = -1; column < size.x; ++column) {
        last[column + 1] = beyond(place(column, -1));
        column_drops[std::max(column, 0)] =
            static_cast<float>(curvature_drop({place(column, 0).x - tangent_point.x, 0}));
    }
    for (int row = 0; row < size.y; ++row) {
        const auto row_drop = static_cast<float>(curvature_drop({0, place(0, row).y - tangent_point.y}));
        const glm::ivec2 start = first + away * glm::ivec2(0, row);
        const float* ground = &elevation[start];
        float* result = &depth[start];
        float top = tops[0] = beyond(place(-1, row));
        for (std::ptrdiff_t column = 0; column < size.x; ++column) {
            const float z = ground[column * away.x] - row_drop - column_drops[column];
            const float shadow =
                from_beside * top + (from_corner * last[column] + from_above * last[column + 1] - fall_m);
            result[column * away.x] = shadow - z;
            top = tops[column + 1] = std::max(shadow, z);
        }
        std::swap(last, tops);
    }
}

}  // namespace

void shade_terrain(const Terrain& terrain, glm::dvec3 to_sun, std::vector<Grid<float>>& depths) {
    depths.resize(terrain.levels.size());
    for (std::size_t i = depths.size(); i-- > 0;) {
        const Grid<float>& elevation = terrain.levels[i].elevation;
        if (depths[i].size != elevation.size || depths[i].corner != elevation.corner ||
            depths[i].cell_m != elevation.cell_m) {
            depths[i] = elevation;
        }
        sweep(elevation, terrain.tangent_point, to_sun, depths[i], [&](glm::dvec2 place) {
            const double shadow_m = i + 1 < depths.size() ? std::max(depths[i + 1].at(place), 0.0) : 0;
            return static_cast<float>(terrain.z(place) + shadow_m);
        });
    }
}

}  // namespace sunfield
