#pragma once

#include <vector>

#include "core/grid.h"

namespace sunfield {

inline constexpr double earth_radius_m = 6'371'000;

/// Returns how far the level surface lies below a plane that touches it, at that offset from where they
/// touch.
[[nodiscard]] inline double curvature_drop(glm::dvec2 offset) {
    return glm::dot(offset, offset) / (2 * earth_radius_m);
}

/// Two grids of the same cells.
struct TerrainLevel {
    Grid<float> elevation;    ///< Of the ground, or of the water that covers it.
    Grid<float> water_depth;  ///< Negative on land, so that it passes through zero at the shore.
};

/// The ground as nested grids, finest first. Each lies well inside the next and meets it without a step. The
/// last levels off toward its border, whose values carry on outward for ever.
struct Terrain {
    static constexpr int most_cells_a_side = 2048;

    std::vector<TerrainLevel> levels;  ///< With none, the ground is dry and at elevation 0.
    bool has_relief = false;           ///< If not, it is the plane z = 0, and the levels only hold its water.
    Box2 known;                        ///< Where elevations are data, not invented surroundings.
    double data_cell_m = 0;            ///< The spacing of that data.

    /// The Earth's curvature drops the ground away from this place. It is the origin, unless that was pinned
    /// far from the data, where upright buildings would then stand on tilted ground.
    glm::dvec2 tangent_point{0};

    /// The first level that holds the place between the centres of its cells, else the last.
    [[nodiscard]] const TerrainLevel& level_at(glm::dvec2 place) const;

    /// Bilinear in `level_at`. Everything that stands on the ground gets its height from here.
    [[nodiscard]] double elevation(glm::dvec2 place) const;

    /// Where the ground is drawn and traced.
    [[nodiscard]] double z(glm::dvec2 place) const { return elevation(place) - drop(place); }
    [[nodiscard]] double drop(glm::dvec2 place) const {
        return has_relief ? curvature_drop(place - tangent_point) : 0;
    }

    /// Returns the least and the greatest drop within a box.
    [[nodiscard]] glm::dvec2 drops_within(const Box2& box) const {
        return {drop(glm::clamp(tangent_point, box.min, box.max)),
                drop(tangent_point + glm::max(tangent_point - box.min, box.max - tangent_point))};
    }
};

}  // namespace sunfield
