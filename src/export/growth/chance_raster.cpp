#include <gdal.h>

#include "core/cells.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "export/growth/scenario_tables.h"
#include "geo/checked_vsi.h"
#include "geo/crs.h"
#include "geo/projection.h"
#include "growth/scenario_text.h"

namespace sunfield {

void write_chances(const std::filesystem::path& path, const GrowthScenario& scenario) {
    const Grid<float>& grid = scenario.chances.written;
    const LandUseRecord& record = scenario.start->study_inputs.growth.land_use;
    const bool is_on_record = !scenario.figures.has_buildings;
    std::array<double, 6> transform =
        is_on_record ? record.transform : std::array<double, 6>{grid.corner.x,    grid.cell_m, 0,
                                                                grid.box().max.y, 0,           -grid.cell_m};
    const std::string description =
        fmt::format("{}. The chance that a place is built on by {}, for a demand of {}.", no_forecast,
                    scenario.figures.years.back().year, scenario.figures.demand);
    write_whole(path, [&](const std::filesystem::path& temporary) {
        GdalScope gdal;
        const auto options = std::to_array<const char*>({"COMPRESS=DEFLATE", "ZLEVEL=1", nullptr});
        Owned<GDALDatasetH, GDALClose> dataset(GDALCreate(GDALGetDriverByName("GTiff"),
                                                          checked_vsi_path(temporary).c_str(), grid.size.x,
                                                          grid.size.y, 1, GDT_Float32, options.data()));
        bool is_sound = dataset != nullptr;
        if (is_sound) {
            GDALSetGeoTransform(dataset.get(), transform.data());
            GDALSetSpatialRef(
                dataset.get(),
                parse_crs(is_on_record ? record.crs : local_crs(scenario.start->origin), "the site").get());
            GDALSetMetadataItem(dataset.get(), "TIFFTAG_IMAGEDESCRIPTION", description.c_str(), nullptr);
            GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
            GDALSetDescription(band, "chance");
            // The mask leaves out what is built already, so that a GIS shows, sums and resamples only the
            // open land.
            gdal.configure("GDAL_TIFF_INTERNAL_MASK", "YES");
            is_sound = GDALCreateDatasetMaskBand(dataset.get(), GMF_PER_DATASET) == CE_None;
            for (int y = 0; y < grid.size.y && is_sound; ++y) {
                const std::span own(&grid[{0, grid.size.y - 1 - y}], grid.size.x);
                std::vector<float> row(own.size());
                std::vector<std::uint8_t> mask(own.size());
                std::ranges::transform(own, row.begin(),
                                       [](float chance) { return is_gap(chance) ? 0 : chance; });
                std::ranges::transform(own, mask.begin(), [](float chance) { return chance < 1 ? 255 : 0; });
                const auto write = [&](GDALRasterBandH to, void* values, GDALDataType type) {
                    return GDALRasterIO(to, GF_Write, 0, y, grid.size.x, 1, values, grid.size.x, 1, type, 0,
                                        0) == CE_None;
                };
                is_sound = write(band, row.data(), GDT_Float32) &&
                           write(GDALGetMaskBand(band), mask.data(), GDT_Byte);
            }
        }
        dataset.reset();
        if (const std::string failure = gdal.take_failure(); !is_sound || !failure.empty()) {
            fail("{}", failure);
        }
    });
}

}  // namespace sunfield
