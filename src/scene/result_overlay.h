#pragma once

#include <optional>
#include <string>

#include "core/color.h"
#include "core/grid.h"

namespace sunfield {

/// The value of one sensor on a wall. Space is divided into cubes as large as the plan grid's cells, starting
/// at its corner and at z = 0. A sensor stands where a line along x or y through the cubes' centres pierces a
/// wall.
struct WallCell {
    int side = 0;        ///< 0 to 3 if the wall faces mostly east, west, north or south; or `plan_side`.
    glm::ivec2 cell{0};  ///< The cube's index along the wall, and upward.
    float depth_m = 0;   ///< The distance from the grid's corner along the axis that the wall faces.
    float value = 0;
};

/// The `WallCell::side` of a sensor on the ground or a roof that the plan grid does not hold, because it
/// shares a cell with another or because the grid would be mostly empty. Its `cell` is a cell of the plan
/// grid, and its `depth_m` is its z.
inline constexpr int plan_side = 4;

/// Returns the `WallCell::side` of a wall with this normal.
[[nodiscard]] int side_of(glm::dvec3 normal);

/// A face is a wall if the z of its normal is smaller than this.
inline constexpr double least_roof_normal_z = 0.2;

/// A study's values, to be shown as colours on the surfaces that they were measured on.
struct ResultOverlay {
    /// The number of colours that the shader has. Each class takes one of them.
    static constexpr std::size_t ramp_stops = 17;

    std::string title;    ///< The quantity and its unit. Empty if there is no study.
    Grid<float> values;   ///< The values on the uppermost surface, in plan. NaN where there is none.
    Grid<float> heights;  ///< The z of the surface that each value was measured on.
    std::vector<WallCell> walls;
    glm::dvec2 range{0, 1};
    std::vector<Srgb> ramp;
    /// If the values are classes, these are their names. A value is then an index into these and into `ramp`.
    std::vector<std::string> classes{};
    bool fades = false;  ///< True if the lowest value leaves a surface untinted.
    /// In a thermal picture, this is the value that the trees show. Water then shows its sensors' values too.
    std::optional<float> of_leaves{};

    [[nodiscard]] bool exists() const { return !title.empty(); }

    /// Returns the value of the nearest sensor on the surface at `point`, if there is one within 1.6 cells
    /// plus 0.3 m.
    [[nodiscard]] std::optional<double> value_at(glm::dvec3 point, glm::dvec3 normal) const;
};

}  // namespace sunfield
