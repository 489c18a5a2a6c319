#include "flow/voxels.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sunfield {

namespace {

/// A triangle that faces up or down, with x and y in the grid's axes.
struct Cap {
    std::array<glm::dvec3, 3> corners;
    std::uint32_t building = 0;

    /// Returns twice its area in plan, which is negative if it faces down.
    [[nodiscard]] double turn() const {
        return glm::cross(corners[1] - corners[0], corners[2] - corners[0]).z;
    }
};

/// A place where a vertical line through a column of voxels meets a building's surface.
struct Crossing {
    int column = 0;  ///< The number of the column within its slab.
    std::uint32_t building = 0;
    float depth = 0;  ///< The negative of its z, so that a line is walked from the top down.
    int leaves = 0;   ///< -1 where the line enters the building, and 1 where it leaves.

    auto operator<=>(const Crossing&) const = default;
};

double voxel_centre(const GridAxis& axis, int voxel) {
    const int cell = voxel / voxels_a_side;
    // The small shift keeps the lines off the edges that a regular building's triangles share.
    return axis.face(cell) + axis.width(cell) * (voxel % voxels_a_side + 0.5) / voxels_a_side + 1e-5;
}

/// Returns the first voxel whose centre lies beyond a position.
int voxel_after(const GridAxis& axis, double position) {
    const int cell = axis.cell_at(position);
    const double within = (position - 1e-5 - axis.face(cell)) / axis.width(cell) * voxels_a_side;
    return cell * voxels_a_side +
           static_cast<int>(std::clamp(std::ceil(within - 0.5), 0.0, 1.0 * voxels_a_side));
}

std::vector<std::vector<Cap>> caps_by_slab(const FlowGrid& grid, const Obstacles& obstacles) {
    const Box2 domain = grid.box();
    const double reach_m = glm::length(glm::max(-domain.min, domain.max));
    std::vector<std::vector<Cap>> slabs(grid.axes[1].size());
    for (const Tile* tile : standing_tiles(obstacles.scene, obstacles.is_before)) {
        for (std::size_t n = 0;
             n < tile->indices.size() && plan(tile->bounds).distance(grid.origin) < reach_m; n += 3) {
            Cap cap{{}, tile->vertices[tile->indices[n]].index_tint & 0xFFFFFFU};
            Box2 box;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const glm::dvec3 place = tile->position(n + corner);
                cap.corners.at(corner) = {grid.in_grid(place), place.z};
                box.add(cap.corners.at(corner));
            }
            if (box.overlap(domain).empty() || std::abs(cap.turn()) < 1e-6) {
                continue;
            }
            for (int j = grid.axes[1].cell_at(box.min.y); j <= grid.axes[1].cell_at(box.max.y); ++j) {
                slabs[j].push_back(cap);
            }
        }
    }
    return slabs;
}

/// Adds the places where a triangle meets the columns of one row of voxels, which lies at `y`.
void add_crossings(const Cap& cap, const GridAxis& x_axis, double y, int row,
                   std::vector<Crossing>& crossings) {
    std::array<glm::dvec3, 2> ends{};
    std::size_t found = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        glm::dvec3 from = cap.corners.at(corner);
        glm::dvec3 to = cap.corners.at((corner + 1) % 3);
        if (from.y > to.y) {
            std::swap(from, to);  // Both triangles at an edge then find exactly the same place on it.
        }
        if (from.y <= y && y < to.y) {
            ends.at(found++) = glm::mix(from, to, (y - from.y) / (to.y - from.y));
        }
    }
    if (ends[0].x > ends[1].x) {
        std::swap(ends[0], ends[1]);
    }
    const bool faces_up = cap.turn() > 0;
    for (int voxel = voxel_after(x_axis, ends[0].x), end = voxel_after(x_axis, ends[1].x); voxel < end;
         ++voxel) {
        const double z = std::lerp(ends[0].z, ends[1].z,
                                   (voxel_centre(x_axis, voxel) - ends[0].x) / (ends[1].x - ends[0].x));
        crossings.push_back(
            {voxel * voxels_a_side + row, cap.building, static_cast<float>(-z), faces_up ? -1 : 1});
    }
}

/// Marks the solid voxels of one slab.
class SlabVoxeliser {
public:
    SlabVoxeliser(const FlowDomain& domain, int j, std::vector<Voxels>& solid)
        : domain_(domain), j_(j), solid_(solid) {}

    /// A building with no floor is solid down to the ground.
    void add_buildings(const std::vector<Cap>& caps, const Terrain& terrain) {
        std::vector<Crossing> crossings;
        for (const Cap& cap : caps) {
            for (int row = 0; row < voxels_a_side; ++row) {
                add_crossings(cap, domain_.grid.axes[0], place_of(row).y, row, crossings);
            }
        }
        std::ranges::sort(crossings);
        int depth = 0;
        double top_z = 0;
        for (std::size_t n = 0; n < crossings.size(); ++n) {
            const Crossing& here = crossings[n];
            const bool is_last = n + 1 == crossings.size() || crossings[n + 1].column != here.column ||
                                 crossings[n + 1].building != here.building;
            const bool was_inside = depth > 0;
            depth = std::max(depth - here.leaves, 0);
            top_z = was_inside ? top_z : -here.depth;
            if (was_inside && depth == 0) {
                const bool is_on_ground =
                    -here.depth < terrain.z(domain_.grid.in_site(place_of(here.column))) + 0.1;
                fill(here.column, is_on_ground ? deep_z : -here.depth, top_z, !is_on_ground);
            } else if (is_last && depth > 0) {
                fill(here.column, deep_z, top_z, false);
                depth = 0;
            }
        }
    }

    void add_cliffs(const Terrain& terrain, double resolved_m) {
        constexpr int columns_in_cell = voxels_a_side * voxels_a_side;
        for (int i = GridAxis::first; i < domain_.layout.end.x; ++i) {
            if (const glm::dvec3 widths = domain_.grid.widths({i, j_, 0});
                std::max(widths.x, widths.y) > 1.01 * resolved_m) {
                continue;
            }
            const glm::dvec2 centre = domain_.grid.centre({i, j_, 0});
            const double rise =
                terrain.z(domain_.grid.in_site(centre)) - domain_.ground_z[domain_.column(i, j_)];
            for (int column = i * columns_in_cell; rise > 0.1 && column < (i + 1) * columns_in_cell;
                 ++column) {
                fill(column, deep_z, domain_.floor_z(place_of(column)) + rise, false);
            }
        }
    }

private:
    static constexpr double deep_z = -1e6;

    [[nodiscard]] glm::dvec2 place_of(int column) const {
        return {voxel_centre(domain_.grid.axes[0], column / voxels_a_side),
                voxel_centre(domain_.grid.axes[1], j_ * voxels_a_side + column % voxels_a_side)};
    }

    /// A slab in the air takes at least one voxel, however thin it is.
    void fill(int column, double from_z, double to_z, bool is_in_air) {
        const GridAxis& up = domain_.grid.axes[2];
        const double floor_z = domain_.floor_z(place_of(column));
        const int end = std::min(voxel_after(up, to_z - floor_z), (up.end() - 1) * voxels_a_side);
        const int from = std::clamp(voxel_after(up, from_z - floor_z), 0,
                                    std::max(end - (is_in_air ? 1 : 0), GridAxis::first * voxels_a_side));
        const int x = column / voxels_a_side;
        for (int z = from; z < end; ++z) {
            const int bit = x % voxels_a_side +
                            voxels_a_side * (column % voxels_a_side + voxels_a_side * (z % voxels_a_side));
            solid_[domain_.layout.index(x / voxels_a_side, j_, z / voxels_a_side)] |= Voxels{1} << bit;
        }
    }

    const FlowDomain& domain_;
    int j_;
    std::vector<Voxels>& solid_;
};

}  // namespace

std::vector<const Tile*> standing_tiles(const Scene& scene, bool is_before) {
    std::vector<const Tile*> tiles;
    for (const Tile& tile : scene.tiles) {
        if (!is_before || !tile.is_proposed) {
            tiles.push_back(&tile);
        }
    }
    for (std::size_t n = 0; is_before && n < scene.replaced_tiles.size(); ++n) {
        tiles.push_back(&scene.replaced_tiles[n]);
    }
    return tiles;
}

std::vector<Voxels> voxelise(const FlowDomain& domain, const Obstacles& obstacles, double resolved_m) {
    const std::vector<std::vector<Cap>> caps = caps_by_slab(domain.grid, obstacles);
    const Terrain& terrain = obstacles.scene.land.terrain;
    std::vector<Voxels> solid(domain.layout.size);
    // The two outermost cells on every side stay open, so that the wind can come and go.
    for_each_slab(domain.layout.end.y - 2, [&](int j) {
        if (j < GridAxis::first + 2) {
            return;
        }
        SlabVoxeliser slab(domain, j, solid);
        slab.add_buildings(caps[j], terrain);
        if (domain.has_relief) {
            slab.add_cliffs(terrain, resolved_m);
        }
        for (int k = GridAxis::first; k < domain.layout.end.z; ++k) {
            std::fill_n(&solid[domain.layout.index(GridAxis::first, j, k)], 2, 0);
            std::fill_n(&solid[domain.layout.index(domain.layout.end.x - 2, j, k)], 2, 0);
        }
    });
    return solid;
}

int open_between(Voxels lower, Voxels upper, int axis) {
    static constexpr std::array<Voxels, 3> first_layer{0x1111111111111111, 0x000F000F000F000F, 0xFFFF};
    static constexpr std::array<unsigned, 3> to_last_layer{3, 12, 48};
    return std::popcount(~((lower >> to_last_layer.at(axis)) | upper) & first_layer.at(axis));
}

}  // namespace sunfield
