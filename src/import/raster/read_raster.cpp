#include "import/raster/read_raster.h"

#include "core/fail.h"
#include "import/raster/mosaic.h"

namespace sunfield {

LatLon raster_centre(std::span<const Input> inputs, const ImportSettings& settings) {
    LatLon centre;
    RasterAccess::run(
        [&](RasterAccess& access) { centre = centre_of(access.describe_placed(inputs, settings.crs)); });
    return centre;
}

RasterExtent raster_extent(std::span<const Input> inputs, const ImportSettings& settings, LatLon origin,
                           const Box2& wanted) {
    RasterExtent extent;
    RasterAccess::run([&](RasterAccess& access) {
        const std::vector<RasterFile> files = access.describe_placed(inputs, settings.crs);
        for (const Mosaic& mosaic : Mosaic::coarsest_first(files, origin, wanted)) {
            extent.box.add(mosaic.box());
            extent.cell_m = mosaic.cell_m();
        }
        extent.warnings = unit_warnings(files);
        if (extent.box.empty()) {
            refuse("{}", describe_miss(files.front(), origin));
        }
    });
    return extent;
}

void read_onto(std::span<const Input> inputs, const ImportSettings& settings, LatLon origin,
               Grid<float>& grid, bool keeps_walls) {
    RasterAccess::run([&](RasterAccess& access) {
        const std::vector<RasterFile> files = access.describe_placed(inputs, settings.crs);
        for (const Mosaic& mosaic : Mosaic::coarsest_first(files, origin, grid.box())) {
            mosaic.read_onto(access, grid, keeps_walls ? Mosaic::Steps::kept : Mosaic::Steps::smoothed);
        }
    });
}

}  // namespace sunfield
