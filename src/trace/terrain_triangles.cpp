#include "trace/terrain_triangles.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

// Tessellates the terrain as a quadtree whose corners lie on the centres of the finest cells. The mesh has
// cracks no wider than the tolerance, but a ray that gets in through one meets the ground again from below.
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
        add({knot - half_m, knot + half_m});
    }

    std::vector<glm::vec3> corners;

private:
    /// The heights at a square's south-west, south-east, north-west and north-east corners.
    using Heights = std::array<double, 4>;

    [[nodiscard]] bool fits(const Box2& square, const Heights& z) const {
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

    void add(const Box2& square) {
        if (square.overlap(wanted_).empty()) {
            return;
        }
        const std::array<glm::dvec2, 4> places{
            square.min, {square.max.x, square.min.y}, {square.min.x, square.max.y}, square.max};
        Heights z{};
        std::ranges::transform(places, z.begin(), [&](glm::dvec2 place) { return terrain_.z(place); });
        if (fits(square, z)) {
            for (const int corner : {0, 1, 3, 0, 3, 2}) {
                corners.emplace_back(places.at(corner), z.at(corner));
            }
            return;
        }
        for (const glm::dvec2 place : places) {
            add({glm::min(place, square.centre()), glm::max(place, square.centre())});
        }
    }

    const Terrain& terrain_;
    Box2 focus_;
    Box2 wanted_;
    double tolerance_m_;
};

}  // namespace

std::vector<glm::vec3> terrain_triangles(const Terrain& terrain, const Box2& focus, double tolerance_m) {
    return terrain.has_relief ? TerrainTessellator(terrain, focus, tolerance_m).corners
                              : std::vector<glm::vec3>();
}

}  // namespace sunfield
