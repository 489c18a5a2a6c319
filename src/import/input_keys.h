#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sunfield/input.h"

namespace sunfield {

/// A key of an [[input]] table whose value is text.
struct InputKey {
    std::string_view name;
    std::string Input::*member;
    std::string_view example;
    std::string_view help;
};

inline constexpr auto input_keys = std::to_array<InputKey>({
    {"role", &Input::role, "buildings", "buildings, terrain, surface, canopy, photo, cover or trees."},
    {"crs", &Input::crs, "EPSG:2056", "Replaces the coordinate system that the file names."},
    {"layer", &Input::layer, "buildings", "For a file that holds several."},
    {"height_field", &Input::height_field, "height", "Tried before the known names."},
    {"height_unit", &Input::height_unit, "m", "m, ft or levels."},
    {"base_field", &Input::base_field, "min_height", "Height of the underside above the ground."},
    {"base_unit", &Input::base_unit, "m", "m, ft or levels."},
    {"kind", &Input::kind, "lawn", "For cover: water, sea, road, paving, lawn, meadow, wood or sand."},
    {"width", &Input::width, "3.5", "For cover: metres across the lines that state no width."},
});

/// True for every word that may stand before the = in ROLE=PATH.
[[nodiscard]] bool is_role(std::string_view word);

/// Refuses an input with no path, or with a role or unit that cannot be read.
void check_input(const Input& input);

}  // namespace sunfield
