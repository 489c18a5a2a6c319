#pragma once

#include <filesystem>
#include <string>

namespace sunfield {

/// One data file, and whatever it does not say about itself. Empty members are found from the file.
struct Input {
    std::filesystem::path path{};
    std::string role = "buildings";
    std::string crs{};           ///< Such as "EPSG:2056". Replaces the file's own.
    std::string layer{};         ///< For files that hold several.
    std::string height_field{};  ///< Tried before the known names.
    std::string height_unit{};   ///< "m", "ft" or "levels".
    std::string base_field{};    ///< Height of the underside above the ground.
    std::string base_unit{};     ///< "m", "ft" or "levels".
    bool swap_axes = false;      ///< The file has latitude (or northing) first.
};

}  // namespace sunfield
