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

/// One resolution level of the terrain, as two grids with the same layout.
struct TerrainLevel {
    Grid<float> elevation;    ///< The elevation of the ground, or of the water that covers it, in metres.
    Grid<float> water_depth;  ///< The depth of water, which is zero at the shore and negative on land.
};

/// The ground as nested grids, finest first. Each lies well inside the next and meets it without a step. The
/// last flattens toward its border, whose values extend outward without limit.
struct Terrain {
    static constexpr int most_cells_a_side = 2048;

    /// The grids. If there are none, the ground is dry and at elevation 0.
    std::vector<TerrainLevel> levels;
    /// If false, the ground is the plane z = 0, and the levels hold only its water.
    bool has_relief = false;
    Box2 known;              ///< The box in which elevations are data, not invented surroundings.
    double data_cell_m = 0;  ///< The cell size of the source data.

    /// The Earth's curvature drops the ground away from this place. It is the origin, unless that was pinned
    /// far from the data, where upright buildings would then stand on tilted ground.
    glm::dvec2 tangent_point{0};

    /// Returns the finest level that holds the place between the centres of its cells, or else the last
    /// level. There must be at least one level.
    [[nodiscard]] const TerrainLevel& level_at(glm::dvec2 place) const;

    /// Returns the elevation in metres, interpolated bilinearly in `level_at`. Everything that stands on the
    /// ground gets its height from here.
    [[nodiscard]] double elevation(glm::dvec2 place) const;

    [[nodiscard]] bool is_water(glm::dvec2 place) const {
        return !levels.empty() && level_at(place).water_depth.at(place) > 0;
    }

    /// Returns the z at which the ground is drawn and traced: its elevation, less the drop due to the Earth's
    /// curvature.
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
