#include "trace/terrain_triangles.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

// Tessellates the terrain as a quadtree whose corners lie on the centres of the finest cells. Where small
// squares meet a large one, their corners lie on its edge. A crack there would put a sensor beside it in the
// shade.
class TerrainTessellator {
public:
    TerrainTessellator(const Terrain& terrain, const Box2& focus, double tolerance_m)
        : terrain_(terrain), focus_(focus), wanted_(terrain.known), tolerance_m_(tolerance_m) {
        wanted_.add(focus.grown(1));
        const Grid<float>& finest = terrain.levels.front().elevation;
        const glm::dvec2 knot = finest.centre_of(finest.size / 2);
        const double reach_m =
            glm::length(glm::max(glm::abs(wanted_.min - knot), glm::abs(wanted_.max - knot)));
        const double half_m = finest.cell_m * std::exp2(std::ceil(std::log2(reach_m / finest.cell_m)));
        corner_ = knot - half_m;
        double side_m = 2 * half_m;
        for (std::vector<Square> level{{{0, 0}, heights_of(box_of({0, 0}, side_m))}}; !level.empty();
             side_m /= 2) {
            level = divide(level, side_m);
        }
    }

    std::vector<glm::vec3> corners;

private:
    /// The heights at a square's south-west, south-east, north-west and north-east corners.
    using Heights = std::array<double, 4>;

    struct Square {
        glm::ivec2 cell;  ///< Its column and row among the squares of its size.
        Heights z;
    };

    [[nodiscard]] Box2 box_of(glm::ivec2 cell, double side_m) const {
        return {corner_ + glm::dvec2(cell) * side_m, corner_ + glm::dvec2(cell + 1) * side_m};
    }

    [[nodiscard]] static std::array<glm::dvec2, 4> corners_of(const Box2& box) {
        return {box.min, {box.max.x, box.min.y}, {box.min.x, box.max.y}, box.max};
    }

    [[nodiscard]] Heights heights_of(const Box2& box) const {
        Heights z{};
        std::ranges::transform(corners_of(box), z.begin(),
                               [&](glm::dvec2 place) { return terrain_.z(place); });
        return z;
    }

    [[nodiscard]] bool fits(const Box2& square) const {
        const double side_m = square.size().x;
        const double cell_m = terrain_.level_at(square.centre()).elevation.cell_m;
        const double away_m =
            glm::length(glm::max(glm::max(focus_.min - square.max, square.min - focus_.max), 0.0));
        const double allowed_m = tolerance_m_ + 3.5e-4 * away_m;
        // Cells of a metre or less are not divided: on a rough surface, each would become a hundred
        // triangles.
        const double least_side_m = cell_m <= 1 ? 1.01 * cell_m : cell_m / 6;
        if (side_m > 32 * cell_m || side_m < least_side_m) {
            return side_m < least_side_m;
        }
        const Heights z = heights_of(square);
        const int steps = std::clamp(static_cast<int>(side_m / cell_m), 2, 16);
        for (int i = 1; i < (steps + 1) * (steps + 1); ++i) {
            const glm::dvec2 share =
                glm::dvec2(i % (steps + 1), i / (steps + 1)) / static_cast<double>(steps);
            const double flat_z = share.x > share.y
                                      ? z[0] + share.x * (z[1] - z[0]) + share.y * (z[3] - z[1])
                                      : z[0] + share.y * (z[2] - z[0]) + share.x * (z[3] - z[2]);
            if (std::abs(terrain_.z(square.min + share * side_m) - flat_z) > allowed_m) {
                return false;
            }
        }
        return true;
    }

    /// Adds the triangles of those squares of one size that fit the terrain, and returns the quarters of the
    /// others.
    std::vector<Square> divide(const std::vector<Square>& level, double side_m) {
        std::vector<Square> rough;
        for (const Square& square : level) {
            const Box2 box = box_of(square.cell, side_m);
            if (!fits(box)) {
                rough.push_back(square);
                continue;
            }
            for (const int corner : {0, 1, 3, 0, 3, 2}) {
                corners.emplace_back(corners_of(box).at(corner), square.z.at(corner));
            }
        }
        const auto place_of = [](const Square& square) { return std::pair(square.cell.y, square.cell.x); };
        std::ranges::sort(rough, {}, place_of);
        const auto is_wanted = [&](glm::ivec2 cell, double side) {
            return !box_of(cell, side).overlap(wanted_).empty();
        };
        std::vector<Square> quarters;
        for (const auto& [cell, z] : rough) {
            const glm::dvec2 centre = box_of(cell, side_m).centre();
            const auto middle_toward = [&, own = cell](glm::ivec2 step, double one, double other) {
                const glm::ivec2 next = own + step;
                const bool is_free =
                    !is_wanted(next, side_m) ||
                    std::ranges::binary_search(rough, std::pair(next.y, next.x), {}, place_of);
                return is_free ? terrain_.z(centre + glm::dvec2(step) * (side_m / 2)) : (one + other) / 2;
            };
            // These are the heights of the nine corners of the quarters, in rows from the south-west.
            const std::array nine{z[0],
                                  middle_toward({0, -1}, z[0], z[1]),
                                  z[1],
                                  middle_toward({-1, 0}, z[0], z[2]),
                                  terrain_.z(centre),
                                  middle_toward({1, 0}, z[1], z[3]),
                                  z[2],
                                  middle_toward({0, 1}, z[2], z[3]),
                                  z[3]};
            for (const int first : {0, 1, 3, 4}) {
                if (const glm::ivec2 quarter = 2 * cell + glm::ivec2(first % 3, first / 3);
                    is_wanted(quarter, side_m / 2)) {
                    quarters.push_back(
                        {quarter,
                         {nine.at(first), nine.at(first + 1), nine.at(first + 3), nine.at(first + 4)}});
                }
            }
        }
        return quarters;
    }

    const Terrain& terrain_;
    Box2 focus_;
    Box2 wanted_;
    double tolerance_m_;
    glm::dvec2 corner_{0};  ///< The south-western corner of the whole tree.
};

}  // namespace

std::vector<glm::vec3> terrain_triangles(const Terrain& terrain, const Box2& focus, double tolerance_m) {
    return terrain.has_relief ? TerrainTessellator(terrain, focus, tolerance_m).corners
                              : std::vector<glm::vec3>();
}

}  // namespace sunfield
