#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "geo/gdal.h"
#include "import/raster/xyz_grid.h"
#include "settings/settings.h"
#include "sunfield/input.h"

namespace sunfield {

/// The size, georeference and unit of a raster, as read from its header.
struct RasterFile {
    std::string name;  ///< The name to show in messages.
    std::string path;  ///< The path by which GDAL opens the raster.
    glm::ivec2 size{0};
    bool is_picture = false;            ///< Whether it holds colours rather than heights.
    std::string crs;                    ///< The CRS as WKT, or empty if the raster has no georeference.
    std::array<double, 6> transform{};  ///< GDAL's geotransform, from pixels to that CRS.
    double scale = 1;                   ///< The factor that converts its values to metres.
    double offset_m = 0;
    /// Why its values may not be in the unit that was assumed, or empty if there is no doubt.
    std::string unit_doubt;
    bool has_stated_role = false;  ///< Whether the user gave it a role, such as terrain.
};

/// Returns a warning for the first of the rasters whose unit is in doubt, or none.
[[nodiscard]] std::vector<std::string> unit_warnings(std::span<const RasterFile> files);

/// Opens rasters on a thread that is kept off the network.
class RasterAccess {
public:
    /// Runs `work` on the sandboxed thread and waits for it. All work on rasters, and on their coordinates,
    /// must happen inside `work`.
    static void run(const std::function<void(RasterAccess&)>& work);

    /// Reads the headers of one input's rasters, of which an archive may hold several. They need not be
    /// georeferenced. Throws InputError if there is none.
    [[nodiscard]] std::vector<RasterFile> describe(const Input& input);

    /// Reads the headers of all the inputs' rasters, and throws InputError for any that is not georeferenced.
    /// `spare_crs` is used for those that name no CRS and cannot be in degrees.
    [[nodiscard]] std::vector<RasterFile> describe_placed(std::span<const Input> inputs,
                                                          const std::string& spare_crs);

    /// Tells whether the input's first raster is a picture in true colours with a place on a map.
    [[nodiscard]] bool is_placed_photo(const Input& input);

    /// Opens a raster as a GDAL dataset. Throws InputError if it is damaged.
    [[nodiscard]] std::shared_ptr<void> open(const RasterFile& file);

    /// Throws InputError for a window that would take many minutes to read as `wanted` cells. `band` is a
    /// GDALRasterBandH.
    static void require_modest(const RasterFile& file, void* band, glm::dvec2 window, glm::dvec2 wanted);

    [[noreturn]] void refuse_damaged(const std::string& name);

private:
    explicit RasterAccess(bool sealed);
    std::shared_ptr<void> try_open(const std::string& path, const std::string& name);

    GdalScope gdal_;
    bool sealed_;
    std::map<std::string, XyzGrid> xyz_grids_;  ///< By the path of their text.
};

}  // namespace sunfield
