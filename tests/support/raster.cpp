#include "support/raster.h"

#include <gdal.h>
#include <ogr_srs_api.h>

#include <cmath>
#include <stdexcept>

namespace sunfield::test {

Raster::Raster(const std::filesystem::path& path) {
    GDALAllRegister();
    GDALDatasetH file = GDALOpen(path.c_str(), GA_ReadOnly);
    if (file == nullptr) {
        throw std::runtime_error("cannot open " + path.string());
    }
    format = GDALGetDriverShortName(GDALGetDatasetDriver(file));
    size = {GDALGetRasterXSize(file), GDALGetRasterYSize(file)};
    bands = GDALGetRasterCount(file);
    crs = GDALGetProjectionRef(file);
    GDALGetGeoTransform(file, transform.data());
    values.resize(static_cast<std::size_t>(size.x) * size.y * bands);
    const CPLErr outcome =
        GDALDatasetRasterIO(file, GF_Read, 0, 0, size.x, size.y, values.data(), size.x, size.y, GDT_Float32,
                            bands, nullptr, 4 * bands, 4 * bands * size.x, 4);
    GDALClose(file);
    if (outcome != CE_None) {
        throw std::runtime_error("cannot read " + path.string());
    }
}

std::vector<glm::dvec2> Raster::lon_lat(const std::vector<glm::ivec2>& pixels) const {
    OGRSpatialReferenceH own = OSRNewSpatialReference(crs.c_str());
    OGRSpatialReferenceH globe = OSRNewSpatialReference(nullptr);
    OSRSetWellKnownGeogCS(globe, "CRS84");
    OGRCoordinateTransformationH convert = OCTNewCoordinateTransformation(own, globe);
    std::vector<glm::dvec2> places;
    for (const glm::ivec2 pixel : pixels) {
        const glm::dvec2 centre = glm::dvec2(pixel) + 0.5;
        glm::dvec2& place =
            places.emplace_back(transform[0] + transform[1] * centre.x + transform[2] * centre.y,
                                transform[3] + transform[4] * centre.x + transform[5] * centre.y);
        OCTTransform(convert, 1, &place.x, &place.y, nullptr);
    }
    OCTDestroyCoordinateTransformation(convert);
    OSRRelease(globe);
    OSRRelease(own);
    return places;
}

double share_differing(const std::vector<float>& a, const std::vector<float>& b, double tolerance) {
    if (a.empty() || a.size() != b.size()) {
        return 1;
    }
    double count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        count += std::abs(a[i] - b[i]) <= tolerance ? 0 : 1;
    }
    return count / static_cast<double>(a.size());
}

}  // namespace sunfield::test
