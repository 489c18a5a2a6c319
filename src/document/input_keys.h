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
    std::string_view role{};  ///< The only role that the key applies to, or empty if it is not tied to one.
};

inline constexpr auto input_keys = std::to_array<InputKey>({
    {"role", &Input::role, "buildings",
     "buildings, terrain, surface, canopy, photo, cover, trees, model, lidar, table, proposal, boundary, "
     "area, "
     "spaces, points or weather."},
    {"crs", &Input::crs, "EPSG:2056", "Replaces the coordinate system that the file names."},
    {"layer", &Input::layer, "buildings", "For a file that holds several."},
    {"encoding", &Input::encoding, "windows-1252", "The code page of text that is not Unicode."},
    {"height_field", &Input::height_field, "height", "Tried before the known names."},
    {"height_unit", &Input::height_unit, "m", "m, cm, mm, ft, in or levels."},
    {"base_field", &Input::base_field, "min_height", "Height of the underside above the ground."},
    {"base_unit", &Input::base_unit, "m", "m, cm, mm, ft, in or levels."},
    {"kind", &Input::kind, "lawn", "For cover: water, sea, road, paving, lawn, meadow, wood or sand."},
    {"width", &Input::width, "3.5", "For cover: metres across the lines that state no width."},
    {"id_field", &Input::id_field, "id", "The column that holds the buildings' ids.", "table"},
    {"position", &Input::position, "47.37,8.54", "Latitude and longitude of the model's own origin.",
     "model"},
    {"elevation", &Input::elevation, "408.5", "Of its lowest point, in metres.", "model"},
    {"rotation", &Input::rotation, "0", "Degrees clockwise from true north.", "model"},
    {"unit", &Input::unit, "m", "m, cm, mm, ft or in.", "model"},
    {"up", &Input::up, "y", "Its upward axis: y or z.", "model"},
});

/// Tells whether a word, in any letter case, may stand before the = in ROLE=PATH.
[[nodiscard]] bool is_role(std::string_view word);

/// Throws InputError for an input with no path, or with a role, unit, encoding, land cover key or model
/// placement that cannot be read.
void check_input(const Input& input);

}  // namespace sunfield
