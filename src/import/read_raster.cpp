#include "import/read_raster.h"

#include "core/fail.h"
#include "import/mosaic.h"

namespace sunfield {
namespace {

void copy_onto(const Grid<float>& patch, const PixelMap& map, Grid<float>& grid) {
    for_each_cell(grid, [&](glm::ivec2 cell) {
        const glm::dvec2 pixel = map[cell];
        if (!lies_in(patch.box(), pixel)) {
            return;
        }
        const auto value = static_cast<float>(patch.at(pixel));
        if (const float own = nearest(patch, patch.cell_at(pixel)); !is_gap(own)) {
            grid[cell] = is_gap(value) ? own : value;
        }
    });
}

}  // namespace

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
        if (extent.box.empty()) {
            refuse("{}", describe_miss(files.front(), origin));
        }
    });
    return extent;
}

void read_onto(std::span<const Input> inputs, const ImportSettings& settings, LatLon origin,
               Grid<float>& grid) {
    RasterAccess::run([&](RasterAccess& access) {
        const std::vector<RasterFile> files = access.describe_placed(inputs, settings.crs);
        for (const Mosaic& mosaic : Mosaic::coarsest_first(files, origin, grid.box())) {
            const RasterPatch patch = mosaic.read(access, grid.box(), grid.cell_m);
            if (!patch.metres.values.empty()) {
                copy_onto(patch.metres, mosaic.placement().map(grid.box(), grid.cell_m), grid);
            }
        }
    });
}

}  // namespace sunfield
