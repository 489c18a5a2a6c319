#include "import/scans/split_surface.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/blur.h"
#include "import/scans/roof_planes.h"

namespace sunfield {
namespace {

/// A building that is wider than this in both directions is taken for ground.
constexpr double widest_building_m = 150;
constexpr float lowest_object_m = 2;

/// Returns the least value within `reach` places of each in a line. Gaps are passed over.
std::vector<float> least_within(const std::vector<float>& line, int reach) {
    const auto length = static_cast<int>(line.size());
    std::vector<float> least(line.size(), no_value);
    std::deque<int> rising;
    for (int i = 0; i < length + reach; ++i) {
        if (i < length && !is_gap(line[i])) {
            while (!rising.empty() && line[rising.back()] >= line[i]) {
                rising.pop_back();
            }
            rising.push_back(i);
        }
        if (!rising.empty() && rising.front() < i - 2 * reach) {
            rising.pop_front();
        }
        if (i >= reach && !rising.empty()) {
            least[i - reach] = line[rising.front()];
        }
    }
    return least;
}

/// Replaces each value by the least within `reach` cells along one axis, with its sign changed if `negates`.
void erode_along(Grid<float>& grid, int axis, int reach, bool negates) {
    const int length = grid.size[axis];
    std::vector<float> line(length);
    for (int across = 0; across < grid.size[1 - axis]; ++across) {
        const auto at = [&](int i) -> float& {
            return grid[axis == 0 ? glm::ivec2(i, across) : glm::ivec2(across, i)];
        };
        for (int i = 0; i < length; ++i) {
            line[i] = at(i);
        }
        const std::vector<float> least = least_within(line, reach);
        for (int i = 0; i < length; ++i) {
            at(i) = negates && !is_gap(least[i]) ? -least[i] : least[i];
        }
    }
}

/// Returns the morphological opening of a surface, which lacks every bump that is narrower than its window.
Grid<float> opened(Grid<float> surface, int reach) {
    for (int pass = 0; pass < 4; ++pass) {
        erode_along(surface, pass % 2, reach, pass % 2 == 1);
    }
    return surface;
}

/// Gives the ground back each patch that has no walls, such as a steep ridge.
void restore_hills(const Grid<float>& surface, Grid<float>& ground) {
    Grid<std::uint8_t> seen =
        mapped(ground, [](float value) -> std::uint8_t { return is_gap(value) ? 0 : 1; });
    const auto value_at = [&](glm::ivec2 cell) { return nearest(surface, cell); };
    for_each_cell(surface, [&](glm::ivec2 seed) {
        if (seen[seed] != 0 || is_gap(surface[seed])) {
            return;
        }
        seen[seed] = 1;
        std::vector<glm::ivec2> cells{seed};
        std::size_t edges = 0;
        std::size_t walls = 0;
        flood(surface, cells, [&](glm::ivec2 from, glm::ivec2 cell) {
            if (!is_gap(ground[cell])) {
                // A wall rises more in two cells than the slope before it would.
                const glm::ivec2 inward = from - cell;
                const float before_m = std::fmax(surface[cell] - value_at(cell - 2 * inward), 0.F);
                walls += std::fmax(surface[from], value_at(from + inward)) - surface[cell] >
                                 before_m + std::max<double>(lowest_object_m, surface.cell_m)
                             ? 1
                             : 0;
                ++edges;
            }
            return std::exchange(seen[cell], 1) == 0;
        });
        const bool is_large = static_cast<double>(cells.size()) * surface.cell_m * surface.cell_m > 1000;
        for (const glm::ivec2 cell : is_large && 5 * walls < edges ? cells : std::vector<glm::ivec2>()) {
            ground[cell] = surface[cell];
        }
    });
}

/// Returns the share of the cells within `reach_m` of each that `counts` accepts.
Grid<float> share_around(const Grid<float>& like, double reach_m, const auto& counts) {
    Grid<float> share = like;
    for_each_cell(like, [&](glm::ivec2 cell) { share[cell] = counts(cell) ? 1 : 0; });
    box_blur(share, std::max(1, static_cast<int>(reach_m / like.cell_m)));
    return share;
}

}  // namespace

Grid<float> open_ground(const Grid<float>& surface) {
    constexpr double steepest = 0.3;  // At 0.5, the ground climbs trees and steps from them onto roofs.
    const Grid<float> lowest = opened(surface, static_cast<int>(widest_building_m / 2 / surface.cell_m));
    Grid<float> ground = grid_like(surface, no_value);
    std::vector<glm::ivec2> cells;
    for_each_cell(surface, [&](glm::ivec2 cell) {
        if (surface[cell] - lowest[cell] < 0.5F) {
            ground[cell] = surface[cell];
            cells.push_back(cell);
        }
    });
    // The opening also cuts off hills, which the ground climbs again by gentle steps.
    flood(surface, cells, [&](glm::ivec2 from, glm::ivec2 cell) {
        const bool joins =
            is_gap(ground[cell]) && std::abs(surface[cell] - surface[from]) < steepest * surface.cell_m;
        ground[cell] = joins ? surface[cell] : ground[cell];
        return joins;
    });
    restore_hills(surface, ground);
    return ground;
}

void drop_specks(Grid<float>& grid, float least_share) {
    const Grid<float> share = share_around(grid, 1, [&](glm::ivec2 cell) { return !is_gap(grid[cell]); });
    for_each_cell(grid,
                  [&](glm::ivec2 cell) { grid[cell] = share[cell] < least_share ? no_value : grid[cell]; });
}

void find_standing(const Grid<float>& surface, bool has_plants, Scan& scan) {
    constexpr double least_plane_m2 = 20;
    constexpr double reach_m = 3;
    Grid<float> standing = surface;
    for_each_cell(surface, [&](glm::ivec2 cell) {
        standing[cell] =
            surface[cell] - scan.filled_ground[cell] >= lowest_object_m ? surface[cell] : no_value;
    });
    drop_specks(standing, 0.3F);
    scan.roofs = standing;
    scan.plants = grid_like(surface, no_value);
    if (!has_plants) {
        return;
    }
    const PlanarRoofs planar = find_planes(standing, least_plane_m2);
    const auto is_planar = [&](glm::ivec2 cell) {
        return planar.labels[cell] > 0 &&
               planar.planes[planar.labels[cell] - 1].misfit_m < 0.04 + 0.1 * surface.cell_m;
    };
    const Grid<float> planes = share_around(standing, reach_m, is_planar);
    const Grid<float> all =
        share_around(standing, reach_m, [&](glm::ivec2 cell) { return !is_gap(standing[cell]); });
    for_each_cell(standing, [&](glm::ivec2 cell) {
        if (!is_planar(cell) && planes[cell] < 0.35F * all[cell]) {
            std::swap(scan.roofs[cell], scan.plants[cell]);
        }
    });
    // A rough patch that is mostly enclosed by roofs is a tower, a dormer or machinery.
    Grid<std::uint8_t> seen = grid_like<std::uint8_t>(surface, 0);
    for_each_cell(standing, [&](glm::ivec2 seed) {
        if (is_gap(scan.plants[seed]) || std::exchange(seen[seed], 1) != 0) {
            return;
        }
        std::vector<glm::ivec2> cells{seed};
        std::ptrdiff_t balance = 0;
        flood(surface, cells, [&](glm::ivec2 /*from*/, glm::ivec2 cell) {
            balance += !is_gap(scan.roofs[cell]) ? 1 : is_gap(standing[cell]) ? -1 : 0;
            return !is_gap(scan.plants[cell]) && std::exchange(seen[cell], 1) == 0;
        });
        for (const glm::ivec2 cell : balance > 0 ? cells : std::vector<glm::ivec2>()) {
            std::swap(scan.roofs[cell], scan.plants[cell]);
        }
    });
}

}  // namespace sunfield
