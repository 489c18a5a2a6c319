#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sunfield/geometry.h"
#include "sunfield/summary.h"

namespace sunfield {

/// A footprint, a sensor, a tree or an area that is given from memory. Its attributes mean what a file's
/// fields would, such as "height" for a building, or "z" and "normal_east" for a sensor.
struct InputFeature {
    PlanGeometry geometry{};
    std::vector<Attribute> attributes{};
    /// A geometry of any kind as well-known binary, which may have z coordinates. If it is not empty, it
    /// takes the place of `geometry`.
    std::string wkb{};
};

/// One data file, with anything that the file does not say about itself. Members left empty are detected from
/// the file.
struct Input {
    std::filesystem::path path{};
    /// What the file holds: "buildings", "terrain", "surface", "canopy", "photo", "cover", "trees", "model",
    /// "lidar" or "table"; or, for studies, "proposal", "boundary", "area", "spaces", "points" or "weather";
    /// or, for growth, "protected", "zones", "roads" or "landuse". If it is left at "buildings", the file's
    /// content decides: a raster of elevations is terrain, for example, and IFC or glTF is a model.
    std::string role = "buildings";
    std::string crs{};           ///< The coordinate system, such as "EPSG:2056". It overrides the file's own.
    std::string layer{};         ///< The layer to read, for files that hold several.
    std::string height_field{};  ///< The field that holds heights. It is tried before the usual names.
    std::string height_unit{};   ///< The unit of heights: "m", "cm", "mm", "ft", "in" or "levels".
    std::string base_field{};    ///< The field that holds the height of the underside above the ground.
    std::string base_unit{};     ///< The unit of `base_field`, spelled like `height_unit`.
    bool swap_axes = false;      ///< True if the file has latitude (or northing) first.
    std::string kind{};   ///< For land cover, the kind of every shape: "water", "road", "lawn" and so on.
    std::string width{};  ///< For land cover, the width of lines that state none, such as "3.5" or "12 ft".
    std::string id_field{};   ///< For a table, the column that holds the buildings' ids.
    std::string position{};   ///< For a model, the position of its own origin, as "LAT,LON".
    std::string elevation{};  ///< For a model, the elevation of its lowest point, in metres.
    std::string rotation{};   ///< For a model, its rotation in degrees, clockwise from true north.
    std::string unit{};       ///< For a model, the unit of its coordinates: "m", "cm", "mm", "ft" or "in".
    std::string up{};         ///< For a model, the axis that points up: "y" or "z".
    std::string encoding{};   ///< The code page of text that is not Unicode, such as "windows-1252".

    /// Features to use in place of a file, or null. `path` then only names them in messages.
    /// `Project::add(Input, features)` sets this.
    std::shared_ptr<const std::vector<InputFeature>> features{};

    /// Whether a design option brings the input. Sunfield sets this when it builds an option's site.
    bool is_of_option = false;

    bool operator==(const Input&) const = default;
};

/// Lists the values that `Input::role` can take.
[[nodiscard]] std::vector<std::string> input_roles();

}  // namespace sunfield
