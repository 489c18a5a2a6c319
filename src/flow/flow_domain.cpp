#include "flow/flow_domain.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "flow/voxels.h"

namespace sunfield {

namespace {

constexpr int first = GridAxis::first;
constexpr Voxels all_solid = ~Voxels{0};
constexpr int voxels_in_cell = 64;

/// Lowers each value of the columns until it exceeds no neighbour's by more than `slope` times their
/// distance.
void limit_slope(const FlowDomain& domain, double slope, Field& values) {
    const std::array<GridAxis, 3>& axes = domain.grid.axes;
    const auto limit = [&](int i, int j, int step) {
        float& value = values[domain.column(i, j)];
        value = std::min({value,
                          values[domain.column(i - step, j)] +
                              static_cast<float>(slope * axes[0].gap(std::max(i, i - step))),
                          values[domain.column(i, j - step)] +
                              static_cast<float>(slope * axes[1].gap(std::max(j, j - step)))});
    };
    for (int pass = 0; pass < 4; ++pass) {
        const int step = pass % 2 == 0 ? 1 : -1;
        for (int j = first; j < axes[1].end(); ++j) {
            for (int i = first; i < axes[0].end(); ++i) {
                limit(step > 0 ? i : first + axes[0].end() - 1 - i,
                      step > 0 ? j : first + axes[1].end() - 1 - j, step);
            }
        }
    }
}

/// Lays the grid's floor on the terrain. It is level toward the sides, where the wind comes in, and passes
/// under ground that is too steep for the grid to follow.
void lay_floor(const Terrain& terrain, FlowDomain& domain) {
    constexpr double steepest = 0.5;
    constexpr int level_cells = 3;
    const FlowGrid& grid = domain.grid;
    const auto inside = [&](int i, int j) {
        return glm::clamp(glm::ivec2(i, j), glm::ivec2(first + level_cells - 1),
                          glm::ivec2(domain.layout.end) - level_cells);
    };
    for (int j = 0; j < grid.axes[1].size(); ++j) {
        for (int i = 0; i < domain.layout.row_length(); ++i) {
            domain.ground_z[domain.column(i, j)] =
                static_cast<float>(terrain.z(grid.in_site(grid.centre({inside(i, j), 0}))));
        }
    }
    limit_slope(domain, steepest, domain.ground_z);
    for (int j = 0; j < grid.axes[1].size(); ++j) {
        for (int i = 0; i < domain.layout.row_length(); ++i) {
            domain.ground_z[domain.column(i, j)] =
                domain.ground_z[domain.column(inside(i, j).x, inside(i, j).y)];
        }
    }
}

void copy_floor(const FlowFrame& finest, FlowDomain& domain) {
    for (int j = 0; j < domain.grid.axes[1].size(); ++j) {
        for (int i = 0; i < domain.layout.row_length(); ++i) {
            const glm::ivec2 column =
                glm::clamp(glm::ivec2(i, j), glm::ivec2(first), glm::ivec2(domain.layout.end) - 1);
            domain.ground_z[domain.column(i, j)] =
                static_cast<float>(finest.floor_z(domain.grid.centre({column, 0})));
        }
    }
}

/// Fills slivers of cells, and then every cell that the sky's air cannot reach.
void fill_pockets(const FieldLayout& layout, std::vector<Voxels>& solid) {
    constexpr int fewest_open = voxels_in_cell / 8;
    for (Voxels& cell : solid) {
        cell = cell != 0 && std::popcount(~cell) < fewest_open ? all_solid : cell;
    }
    std::vector<std::uint8_t> is_reached(layout.size, 1);
    for_each_flow_cell(layout, [&](glm::ivec3, std::ptrdiff_t n) { is_reached[n] = 0; });
    std::vector<std::ptrdiff_t> waiting{layout.index(layout.end - 1)};
    while (!waiting.empty()) {
        const std::ptrdiff_t here = waiting.back();
        waiting.pop_back();
        for (int side = 5; side >= 0; --side) {
            const std::ptrdiff_t next = here + (side % 2 == 0 ? 1 : -1) * layout.strides.at(side / 2);
            if (is_reached[next] == 0 &&
                open_between(solid[std::min(here, next)], solid[std::max(here, next)], side / 2) > 0) {
                is_reached[next] = 1;
                waiting.push_back(next);
            }
        }
    }
    for_each_flow_cell(
        layout, [&](glm::ivec3, std::ptrdiff_t n) { solid[n] = is_reached[n] == 0 ? all_solid : solid[n]; });
}

/// Marks the ground among the resolved buildings, which fades out over a street's width or two beyond them.
void mark_built(const Obstacles& obstacles, double resolved_m, FlowDomain& domain) {
    constexpr double near_m = 40;
    const FlowGrid& grid = domain.grid;
    Field distances(domain.built.size(), 1e6F);
    std::vector<const Tile*> tiles = standing_tiles(obstacles.scene, true);
    for (const Scene* scene : obstacles.others.empty() ? std::vector{&obstacles.scene} : obstacles.others) {
        std::ranges::copy_if(standing_tiles(*scene, false), std::back_inserter(tiles), &Tile::is_proposed);
    }
    for (const Tile* tile : tiles) {
        for (const BuildingVertex& vertex : tile->vertices) {
            if (const glm::dvec2 place = grid.in_grid(tile->origin + glm::dvec3(vertex.position));
                grid.box().distance(place) == 0) {
                distances[domain.column(grid.axes[0].cell_at(place.x), grid.axes[1].cell_at(place.y))] = 0;
            }
        }
    }
    limit_slope(domain, 1, distances);
    for (int j = first; j < domain.layout.end.y; ++j) {
        for (int i = first; i < domain.layout.end.x; ++i) {
            const double width_m = std::max(grid.axes[0].width(i), grid.axes[1].width(j));
            domain.built[domain.column(i, j)] = static_cast<float>(std::clamp(
                std::min(2 - distances[domain.column(i, j)] / near_m, 2 - width_m / resolved_m), 0.0, 1.0));
        }
    }
}

/// Shares a crown's drag among the cells that hold points of a lattice inside it.
void add_tree(const PlantedTree& tree, double drag_per_m, FlowDomain& domain) {
    const std::array<GridAxis, 3>& axes = domain.grid.axes;
    const glm::dvec3 centre = domain.in_grid(tree.crown_centre());
    const glm::dvec3 radii = tree.crown_radii();
    if (drag_per_m == 0 || domain.grid.box().distance(centre) > 0) {
        return;
    }
    const glm::ivec3 low(axes[0].cell_at(centre.x), axes[1].cell_at(centre.y),
                         axes[2].cell_at(centre.z - radii.z));
    const glm::ivec3 steps = glm::clamp(glm::ceil(2.0 * radii / domain.grid.widths(low)), 2.0, 24.0);
    const glm::dvec3 step = radii / glm::dvec3(steps);
    for (int n = 0; n < 8 * steps.x * steps.y * steps.z; ++n) {
        const glm::ivec3 point(n % (2 * steps.x), n / (2 * steps.x) % (2 * steps.y),
                               n / (4 * steps.x * steps.y));
        const glm::dvec3 offset = (glm::dvec3(point - steps) + 0.5) * step;
        if (const glm::dvec3 place = centre + offset; glm::length(offset / radii) <= 1) {
            domain.foliage[domain.layout.index(axes[0].cell_at(place.x), axes[1].cell_at(place.y),
                                               axes[2].cell_at(place.z))] +=
                static_cast<float>(drag_per_m * step.x * step.y * step.z);
        }
    }
}

}  // namespace

double FlowFrame::floor_z(glm::dvec2 place) const {
    if (!has_relief) {
        return 0;
    }
    const auto [i, along] = grid.axes[0].between_centres(place.x);
    const auto [j, across] = grid.axes[1].between_centres(place.y);
    return std::lerp(std::lerp(ground_z[column(i, j)], ground_z[column(i + 1, j)], along),
                     std::lerp(ground_z[column(i, j + 1)], ground_z[column(i + 1, j + 1)], along), across);
}

glm::dvec3 FlowFrame::in_grid(glm::dvec3 place) const {
    const glm::dvec2 level = grid.in_grid(place);
    return {level, place.z - floor_z(level)};
}

FlowDomain empty_domain(const FlowGrid& grid) {
    const FieldLayout layout = grid.layout();
    const Field nothing(layout.size);
    const Field columns(layout.strides[2] * grid.axes[1].size());
    FlowDomain domain{{grid, layout, columns}, {nothing, nothing, nothing}, nothing, nothing, columns};
    for (int j = 0; j < grid.axes[1].size(); ++j) {
        for (int k = first; k < grid.axes[2].size(); ++k) {
            for (int i = 0; i < grid.axes[0].size(); ++i) {
                const glm::vec3 widths = grid.widths({i, j, k});
                const std::ptrdiff_t n = layout.index(i, j, k);
                domain.volumes[n] = widths.x * widths.y * widths.z;
                domain.areas[0][n] = widths.y * widths.z;
                domain.areas[1][n] = widths.x * widths.z;
                domain.areas[2][n] = k > first ? widths.x * widths.y : 0;
            }
        }
    }
    return domain;
}

FlowDomain make_domain(const FlowGrid& grid, const Obstacles& obstacles, double resolved_m,
                       const FlowFrame* finest) {
    FlowDomain domain = empty_domain(grid);
    const FieldLayout& layout = domain.layout;
    domain.has_relief = obstacles.scene.land.terrain.has_relief;
    if (domain.has_relief && finest != nullptr) {
        copy_floor(*finest, domain);
    } else if (domain.has_relief) {
        lay_floor(obstacles.scene.land.terrain, domain);
    }
    std::vector<Voxels> solid = voxelise(domain, obstacles, resolved_m);
    fill_pockets(layout, solid);
    mark_built(obstacles, resolved_m, domain);
    for (const Grove& grove : obstacles.scene.groves) {
        for (const PlantedTree& tree : grove.trees) {
            add_tree(tree,
                     tree.tree.kind == TreeKind::conifer ? obstacles.conifer_drag : obstacles.broadleaf_drag,
                     domain);
        }
    }
    for_each_flow_cell(layout, [&](glm::ivec3, std::ptrdiff_t n) {
        const float open = static_cast<float>(std::popcount(~solid[n])) / voxels_in_cell;
        domain.volumes[n] *= open;
        domain.foliage[n] *= open;
        for (int axis = 0; axis < 3; ++axis) {
            domain.areas.at(axis)[n] *=
                static_cast<float>(open_between(solid[n - layout.strides.at(axis)], solid[n], axis)) /
                (voxels_a_side * voxels_a_side);
        }
    });
    return domain;
}

}  // namespace sunfield
