#pragma once

#include <optional>
#include <string>

#include "core/color.h"
#include "core/grid.h"

namespace sunfield {

/// Sensors on walls stand where lines through the centres of cubes, along x or y, pierce them. The cubes are
/// as large as the plan's cells, and start at its corner and at z = 0.
struct WallCell {
    int side = 0;        ///< 0 to 3: the wall faces mostly east, west, north or south. See also `plan_side`.
    glm::ivec2 cell{0};  ///< Along the other axis, and up.
    float depth_m = 0;   ///< Along that axis, from the corner.
    float value = 0;
};

/// This side marks a sensor on the ground or a roof that the plan's grid does not hold, because it shares a
/// cell or because such a grid would be mostly empty. Its `cell` is the plan's, and its `depth_m` is its z.
inline constexpr int plan_side = 4;

[[nodiscard]] int side_of(glm::dvec3 normal);

/// Faces steeper than this are walls.
inline constexpr double least_roof_normal_z = 0.2;

/// A study's values, to be shown as colours on the surfaces that they were measured on.
struct ResultOverlay {
    std::string title;    ///< With its unit. Empty if there is no study.
    Grid<float> values;   ///< Over the plan, on whatever is uppermost. NaN where there is none.
    Grid<float> heights;  ///< The z of that surface.
    std::vector<WallCell> walls;
    glm::dvec2 range{0, 1};
    std::vector<Srgb> ramp;
    bool fades = false;  ///< The least value leaves a surface as it is.

    [[nodiscard]] bool exists() const { return !title.empty(); }

    /// Of the nearest sensor on that surface, if there is one within 1.6 cells and 0.3 m.
    [[nodiscard]] std::optional<double> value_at(glm::dvec3 point, glm::dvec3 normal) const;
};

}  // namespace sunfield
