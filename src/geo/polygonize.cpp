#include "geo/polygonize.h"

#include <gdal_alg.h>
#include <ogr_api.h>

#include "core/fail.h"
#include "geo/gdal.h"
#include "geo/ogr_geometry.h"
#include "geo/polygon_ops.h"
#include "geo/repair.h"

namespace sunfield {
namespace {

/// Smooths a stair-stepped ring by joining the midpoints of its edges, which lie nearer to the true outline
/// than its corners do. A corner between two long edges is a true one, and stays.
Ring unstaired(const Ring& stairs, double cell_m) {
    Ring ring;
    const std::size_t count = stairs.size();
    const auto is_long = [&](std::size_t edge) {
        return glm::distance(stairs[edge % count], stairs[(edge + 1) % count]) > 1.5 * cell_m;
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (is_long(i) && is_long(i + count - 1)) {
            ring.push_back(stairs[i]);
        }
        if (!is_long(i) || !is_long(i + 1) || !is_long(i + count - 1)) {
            ring.push_back((stairs[i] + stairs[(i + 1) % count]) / 2.0);
        }
    }
    return ring;
}

template <class Value>
std::vector<std::pair<Value, Polygon>> polygonized(const Grid<Value>& grid, GDALDataType type) {
    GdalScope gdal;
    using Dataset = Owned<GDALDatasetH, GDALClose>;
    const Dataset raster(
        GDALCreate(GDALGetDriverByName("MEM"), "", grid.size.x, grid.size.y, 1, type, nullptr));
    const Dataset shapes(GDALCreate(GDALGetDriverByName("Memory"), "", 0, 0, 0, GDT_Unknown, nullptr));
    std::array<double, 6> transform{grid.corner.x, grid.cell_m, 0, grid.corner.y, 0, grid.cell_m};
    GDALSetGeoTransform(raster.get(), transform.data());
    GDALRasterBandH band = GDALGetRasterBand(raster.get(), 1);
    OGRLayerH layer = GDALDatasetCreateLayer(shapes.get(), "", nullptr, wkbPolygon, nullptr);
    const Owned<OGRFieldDefnH, OGR_Fld_Destroy> field(OGR_Fld_Create("value", OFTInteger));
    OGR_L_CreateField(layer, field.get(), 1);
    if (GDALRasterIO(band, GF_Write, 0, 0, grid.size.x, grid.size.y, const_cast<Value*>(grid.values.data()),
                     grid.size.x, grid.size.y, type, 0, 0) != CE_None ||
        GDALPolygonize(band, band, layer, 0, nullptr, nullptr, nullptr) != CE_None) {
        fail("a raster could not be outlined: {}", gdal.take_failure());
    }
    std::vector<std::pair<Value, Polygon>> regions;
    while (const Owned<OGRFeatureH, OGR_F_Destroy> feature{OGR_L_GetNextFeature(layer)}) {
        for (Polygon polygon : parts_of(OGR_F_GetGeometryRef(feature.get())).polygons) {
            std::ranges::for_each(polygon, [](Ring& ring) { ring.pop_back(); });
            regions.emplace_back(OGR_F_GetFieldAsInteger(feature.get(), 0), std::move(polygon));
        }
    }
    return regions;
}

}  // namespace

std::vector<std::pair<std::uint8_t, Polygon>> regions_of(const Grid<std::uint8_t>& grid) {
    return polygonized(grid, GDT_Byte);
}

std::vector<std::pair<std::int32_t, Polygon>> regions_of(const Grid<std::int32_t>& grid) {
    return polygonized(grid, GDT_Int32);
}

Footprint outlines_of(const Grid<std::uint8_t>& mask) {
    const GdalScope gdal;
    Footprint all;
    for (auto& [value, polygon] : regions_of(mask)) {
        for (Ring& ring : polygon) {
            ring = unstaired(ring, mask.cell_m);
        }
        const Footprint plain = simplified(polygon, 0.6 * mask.cell_m);
        all.insert(all.end(), plain.begin(), plain.end());
    }
    wind(all);
    return all;
}

}  // namespace sunfield
