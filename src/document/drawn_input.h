#pragma once

#include <optional>

#include "core/geometry.h"
#include "sunfield/input.h"

namespace sunfield {

/// A block or an area whose outline stands in the site file itself.
struct DrawnShape {
    std::string name;
    std::vector<LatLon> outline;
    std::optional<double> height_m;
};

/// Returns the input of that shape. Throws InputError if it has under three corners.
[[nodiscard]] Input drawn_input(const DrawnShape& shape, const std::string& role);

/// Returns the shape of an input that `drawn_input` made, or nothing for any other.
[[nodiscard]] std::optional<DrawnShape> drawn_shape(const Input& input);

/// Returns the shape as the keys of an [[input]] table.
[[nodiscard]] std::string drawn_keys(const DrawnShape& shape);

}  // namespace sunfield
