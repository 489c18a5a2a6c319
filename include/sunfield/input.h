#pragma once

#include <filesystem>
#include <string>

namespace sunfield {

/// One data file, and whatever it does not say about itself. Empty members are found from the file.
struct Input {
    std::filesystem::path path{};
    /// Or "terrain", "surface", "canopy", "photo", "cover", "trees", "model" or "table"; or for studies
    /// "proposal", "boundary", "area", "spaces", "points" or "weather". Left at "buildings", a raster is
    /// terrain, glTF or OBJ a model, and EPW weather.
    std::string role = "buildings";
    std::string crs{};           ///< Such as "EPSG:2056". Replaces the file's own.
    std::string layer{};         ///< For files that hold several.
    std::string height_field{};  ///< Tried before the known names.
    std::string height_unit{};   ///< "m", "cm", "mm", "ft", "in" or "levels".
    std::string base_field{};    ///< Height of the underside above the ground.
    std::string base_unit{};     ///< "m", "cm", "mm", "ft", "in" or "levels".
    bool swap_axes = false;      ///< The file has latitude (or northing) first.
    std::string kind{};          ///< Of all of a layer of cover: "water", "road", "lawn" and so on.
    std::string width{};         ///< Of its lines, such as "3.5" or "12 ft", where they state none.
    std::string id_field{};      ///< Of a table: the column that holds the buildings' ids.
    std::string position{};      ///< Of a model's own origin, as "LAT,LON".
    std::string elevation{};     ///< Of its lowest point, in metres.
    std::string rotation{};      ///< Degrees that it is turned, clockwise from true north.
    std::string unit{};          ///< Of its coordinates: "m", "cm", "mm", "ft" or "in".
    std::string up{};            ///< Its upward axis: "y" or "z".
    std::string encoding{};      ///< The code page of its text, such as "windows-1252", if it is not Unicode.
};

}  // namespace sunfield
