#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/cells.h"

namespace sunfield {

/// A plane that was fitted to some cells of a grid of elevations.
struct FittedPlane {
    glm::dvec3 centre{0};
    glm::dvec2 slope{0};
    double low = 0;  ///< The range of those cells' elevations.
    double high = 0;
    double misfit_m = 0;  ///< The root mean square of their distances from the plane.
    double area_m2 = 0;

    [[nodiscard]] double at(glm::dvec2 place) const {
        return centre.z + glm::dot(slope, place - glm::dvec2(centre));
    }
};

/// A grid of roofs, divided into planes.
struct PlanarRoofs {
    Grid<std::int32_t> labels;  ///< One more than the index of each cell's plane, or 0.
    std::vector<FittedPlane> planes{};
};

/// Grows planes of at least `least_m2` from the smoothest cells of a grid of elevations. Rough cells get
/// none.
[[nodiscard]] PlanarRoofs find_planes(const Grid<float>& elevations, double least_m2);

/// Gives the remaining cells a plane: a level one of their own if they form a patch, and else their
/// neighbours'.
void absorb_rough_cells(const Grid<float>& elevations, PlanarRoofs& roofs);

/// The steps to a cell's four neighbours.
inline constexpr std::array<glm::ivec2, 4> side_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Adds to `cells` all that can be reached from them by steps that `enters` accepts. It is given the cell
/// that is left and the one entered, and must accept each only once.
void flood(const Grid<float>& grid, std::vector<glm::ivec2>& cells, const auto& enters) {
    for (std::size_t next = 0; next < cells.size(); ++next) {
        for (const glm::ivec2 step : side_steps) {
            const glm::ivec2 from = cells[next];
            if (grid.holds(from + step) && !is_gap(grid[from + step]) && enters(from, from + step)) {
                cells.push_back(from + step);
            }
        }
    }
}

}  // namespace sunfield
