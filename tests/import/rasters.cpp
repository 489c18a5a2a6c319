#include "import/rasters.h"

#include <fmt/format.h>
#include <gdal.h>

#include "geo/crs.h"
#include "geo/projection.h"

namespace sunfield::test {

std::filesystem::path write_raster(const std::filesystem::path& path, const RasterSample& sample,
                                   const std::function<double(glm::dvec2)>& value_at) {
    const GdalScope gdal;
    const glm::ivec2 size = glm::round(sample.box.size() / sample.cell);
    const Owned<GDALDatasetH, GDALClose> file(
        GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), size.x, size.y, sample.bands,
                   GDALGetDataTypeByName(sample.type.c_str()), nullptr));
    if (sample.is_placed) {
        std::array<double, 6> transform{sample.box.min.x, sample.cell, 0, sample.box.max.y, 0, -sample.cell};
        GDALSetGeoTransform(file.get(), transform.data());
        GDALSetSpatialRef(file.get(),
                          parse_crs(sample.crs.empty() ? local_crs(stockholm) : sample.crs, "").get());
    }
    std::vector<double> values;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            values.push_back(value_at(
                {sample.box.min.x + (x + 0.5) * sample.cell, sample.box.max.y - (y + 0.5) * sample.cell}));
        }
    }
    for (int index = 1; index <= sample.bands; ++index) {
        GDALRasterBandH band = GDALGetRasterBand(file.get(), index);
        GDALSetRasterUnitType(band, sample.unit.c_str());
        GDALSetRasterScale(band, sample.scale);
        GDALSetRasterOffset(band, sample.offset);
        if (sample.no_data) {
            GDALSetRasterNoDataValue(band, *sample.no_data);
        }
        EXPECT_EQ(GDALRasterIO(band, GF_Write, 0, 0, size.x, size.y, values.data(), size.x, size.y,
                               GDT_Float64, 0, 0),
                  CE_None);
    }
    return path;
}

LoadedSite site_of(const std::vector<Input>& inputs, Assignments settings) {
    settings.push_back({"site.origin", fmt::format("{},{}", stockholm.lat, stockholm.lon)});
    Observer silence;
    return load_site(inputs, resolve(settings), {}, silence);
}

}  // namespace sunfield::test
