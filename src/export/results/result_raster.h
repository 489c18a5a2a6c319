#pragma once

#include <deque>
#include <filesystem>
#include <set>

#include "study/result.h"

namespace sunfield {

/// The number of pixels along a side of a raster's tiles.
inline constexpr int raster_tile_side = 256;

/// The row and the column of a tile, counted from the north-west.
using TileIndex = std::pair<int, int>;

/// Pairs of a pixel within a tile and the sensor that gives its value, by tile.
using SensorTiles = std::map<TileIndex, std::vector<std::pair<std::uint32_t, std::uint32_t>>>;

/// What a raster says of one of its bands.
struct RasterBand {
    std::string name;
    std::string unit;
    std::vector<std::pair<std::string, std::string>> metadata;
};

/// All that a raster of results holds.
struct ResultRaster {
    Region region;
    LatLon origin;
    std::string description;
    std::vector<RasterBand> bands{};
    std::set<TileIndex> tiles{};  ///< The tiles that have any value.
    /// Sets the pixels of one tile, band after band. They are NaN at first.
    std::function<void(TileIndex, std::span<float>)> fill{};
};

/// `whole` is the region of the raster, which holds that of the result and has the same cells.
[[nodiscard]] SensorTiles sort_into_tiles(const StudyResult& result, const Region& whole);

/// Returns the columns that get a band, in order. `components` receives those that are made for vectors.
[[nodiscard]] std::vector<const ResultColumn*> banded_columns(const StudyResult& result,
                                                              std::deque<ResultColumn>& components);

[[nodiscard]] RasterBand band_of(const ResultColumn& column);
[[nodiscard]] std::string raster_description(const ReportText& report);

/// Writes a GeoTIFF atomically, one tile at a time. Throws InputError if it has no band or no tile.
void write_result_raster(const std::filesystem::path& path, const ResultRaster& raster);

/// Writes the results on the ground and the roofs atomically, as a GeoTIFF in the site's projection. Each
/// column but a text is a band, and the one that colours the pictures comes first. A cell has the value of
/// the sensor at its centre, else that of a small roof within it, else NaN. With design options, each has its
/// own bands, whose names end in its name. The runs must share one rule. Throws InputError if neither the
/// ground nor the roofs were measured.
void write_result_raster(const std::filesystem::path& path, const StudyRuns& runs);

}  // namespace sunfield
