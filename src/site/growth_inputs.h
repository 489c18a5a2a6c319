#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/grid.h"

namespace sunfield {

// The GeoPackage of a scenario has these layers besides its buildings.
inline constexpr std::string_view invented_streets_layer = "invented_streets";
inline constexpr std::string_view invented_plots_layer = "invented_plots";

/// What may be built in a zone. A limit of 0 forbids building.
struct Zoning {
    std::optional<double> height_m{};
    std::optional<double> floor_area_ratio{};
};

struct Zone {
    Footprint area;
    Zoning zoning;
};

struct PlannedRoad {
    std::vector<glm::dvec2> line;
    int year = 0;  ///< The year in which it opens, or 0 for the start of the scenario.
};

/// The year in which each cell of a raster was first seen built.
struct LandUseRecord {
    static constexpr std::int16_t unbuilt = 0;
    static constexpr std::int16_t closed = -1;  ///< The cell has no data, or is of a protected class.

    /// The cells, in the raster's own layout. Their size is true, but only `place_of` gives their places.
    Grid<std::int16_t> first_built;
    int last_year = 0;
    std::string crs;                    ///< The raster's CRS, as WKT.
    std::array<double, 6> transform{};  ///< GDAL's geotransform of the raster, whose rows run the other way.
    glm::dvec2 corner{0};               ///< The place of the grid's first corner, in the site's metres.
    glm::dvec2 along{1, 0};             ///< The step from a cell to the next in its row.
    glm::dvec2 up{0, 1};                ///< The step to the next in its column.

    [[nodiscard]] bool exists() const { return !first_built.values.empty(); }
    [[nodiscard]] glm::dvec2 place_of(glm::ivec2 cell) const {
        return corner + along * (cell.x + 0.5) + up * (cell.y + 0.5);
    }
    [[nodiscard]] glm::ivec2 cell_at(glm::dvec2 place) const {
        return glm::floor(glm::dvec2(cross(place - corner, up), cross(along, place - corner)) /
                          cross(along, up));
    }
};

/// The inputs of a site that only growth scenarios use.
struct GrowthInputs {
    Footprint protected_land;
    std::vector<Zone> zones;  ///< Where zones overlap, the later one holds.
    std::vector<PlannedRoad> roads;
    LandUseRecord land_use;
};

}  // namespace sunfield
