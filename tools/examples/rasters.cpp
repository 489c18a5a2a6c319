#include <gdal.h>
#include <ogr_srs_api.h>

#include <array>
#include <cmath>
#include <memory>

#include "core/fail.h"
#include "core/output_file.h"
#include "examples/examples.h"

namespace sunfield::examples {
namespace {

/// `value` gives up to three bands for a place from 0 to 1 across and down.
void write_raster(const std::filesystem::path& path, glm::ivec2 size, auto value,
                  double* transform = nullptr) {
    std::vector<glm::dvec3> values;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            values.emplace_back(value((dvec2(x, y) + 0.5) / dvec2(size)));
        }
    }
    GDALAllRegister();
    using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;
    const int bands = transform != nullptr ? 1 : 3;
    const Dataset memory(GDALCreate(GDALGetDriverByName("MEM"), "", size.x, size.y, bands,
                                    bands == 1 ? GDT_Float32 : GDT_Byte, nullptr),
                         GDALClose);
    if (transform != nullptr) {
        GDALSetGeoTransform(memory.get(), transform);
        GDALSetProjection(memory.get(), SRS_WKT_WGS84_LAT_LONG);
    }
    write_whole(path, [&](const std::filesystem::path& temporary) {
        if (GDALDatasetRasterIO(memory.get(), GF_Write, 0, 0, size.x, size.y, values.data(), size.x, size.y,
                                GDT_Float64, bands, nullptr, 24, 0, 8) != CE_None ||
            !Dataset(GDALCreateCopy(GDALGetDriverByName(bands == 1 ? "GTiff" : "PNG"), temporary.c_str(),
                                    memory.get(), FALSE, nullptr, nullptr, nullptr),
                     GDALClose)) {
            fail("{}", CPLGetLastErrorMsg());
        }
    });
}

}  // namespace

void write_terrain(const std::filesystem::path& path) {
    constexpr int cells = 800;
    constexpr double side_m = 16'000;
    const dvec2 side = side_m / metres_per_degree;
    std::array<double, 6> transform{origin.lon - side.x / 2, side.x / cells, 0, origin.lat + side.y / 2, 0,
                                    -side.y / cells};
    write_raster(
        path, glm::ivec2(cells),
        [](dvec2 where) { return elevation((where - 0.5) * dvec2(side_m, -side_m)); }, transform.data());
}

void write_meadow_ground(const std::filesystem::path& path) {
    write_raster(path, {256, 256}, [](dvec2 where) {
        return glm::dvec3(172, 160, 138) *
               (1 + 0.2 * billows(where * 6.0, 3, 6) + 0.14 * billows(where * 64.0, 2, 64));
    });
}

void write_meadow_sky(const std::filesystem::path& path) {
    write_raster(path, {2048, 1024}, [](dvec2 where) {
        const glm::dvec3 direction = direction_at(360 * where.x, 90 - 180 * where.y);
        const glm::dvec3 blue = glm::mix(glm::dvec3(205, 222, 238), glm::dvec3(66, 124, 204),
                                         std::pow(std::max(direction.z, 0.0), 0.6));
        const double cloud = billows(dvec2(direction) / (std::abs(direction.z) + 0.12) * 1.3, 6);
        return glm::mix(blue, glm::dvec3(252, 250, 247) - 45 * glm::smoothstep(0.35, 0.9, cloud),
                        glm::smoothstep(0.12, 0.42, cloud) * glm::smoothstep(0.0, 0.12, direction.z));
    });
}

}  // namespace sunfield::examples
