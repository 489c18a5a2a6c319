#pragma once

#include <optional>

#include "core/geometry.h"
#include "sunfield/input.h"

namespace sunfield {

/// What the user has stated of where and how a model stands.
struct Placing {
    std::optional<LatLon> position;
    std::optional<double> elevation_m;
    std::optional<double> rotation_deg;
    std::optional<double> unit_m;
    std::optional<bool> is_y_up;
};

/// Throws an InputError if the input's position, elevation, rotation, unit or up axis cannot be parsed.
Placing placing_of(const Input& input);

}  // namespace sunfield
