#pragma once

#include <span>

#include "import/raster/raster_file.h"
#include "import/scans/scan.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Tells whether the input is LAS or LAZ.
[[nodiscard]] bool is_point_cloud(const Input& input);

/// Tiles of LiDAR, which PDAL streams into grids, so that memory follows the site and not the points.
class PointClouds {
public:
    /// Reads the tiles' headers. One that names no CRS takes `spare_crs`, or else `likely_crs` with a
    /// warning. Throws InputError if there is neither.
    PointClouds(std::span<const Input> inputs, const std::string& spare_crs, const std::string& likely_crs,
                Observer& observer);

    [[nodiscard]] LatLon centre() const;

    /// Reads the part of the tiles in a box of the site's metres.
    [[nodiscard]] Scan read(LatLon origin, const Box2& wanted, bool has_plants) const;

private:
    struct Tile {
        Input input;
        RasterFile
            extent;  ///< A raster whose pixels are the units of the tile's CRS, from its south-west corner.
        double points = 0;
    };
    struct Classes;

    /// Gives a tile its CRS and its unit of height. This runs within a `RasterAccess`.
    void place(Tile& tile, const std::string& own_crs, const std::string& spare_crs, bool spare_is_guess);
    void add(const Tile& tile, LatLon origin, Classes& classes) const;

    std::vector<Tile> tiles_;
    std::string files_;
    std::vector<std::string> warnings_;
    Observer& observer_;
};

}  // namespace sunfield
