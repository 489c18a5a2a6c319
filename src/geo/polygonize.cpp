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

}  // namespace

Footprint outlines_of(const Grid<std::uint8_t>& mask) {
    GdalScope gdal;
    using Dataset = Owned<GDALDatasetH, GDALClose>;
    const Dataset raster(
        GDALCreate(GDALGetDriverByName("MEM"), "", mask.size.x, mask.size.y, 1, GDT_Byte, nullptr));
    const Dataset shapes(GDALCreate(GDALGetDriverByName("Memory"), "", 0, 0, 0, GDT_Unknown, nullptr));
    std::array<double, 6> transform{mask.corner.x, mask.cell_m, 0, mask.corner.y, 0, mask.cell_m};
    GDALSetGeoTransform(raster.get(), transform.data());
    GDALRasterBandH band = GDALGetRasterBand(raster.get(), 1);
    OGRLayerH layer = GDALDatasetCreateLayer(shapes.get(), "", nullptr, wkbPolygon, nullptr);
    if (GDALRasterIO(band, GF_Write, 0, 0, mask.size.x, mask.size.y,
                     const_cast<std::uint8_t*>(mask.values.data()), mask.size.x, mask.size.y, GDT_Byte, 0,
                     0) != CE_None ||
        GDALPolygonize(band, band, layer, -1, nullptr, nullptr, nullptr) != CE_None) {
        fail("the shadows could not be outlined: {}", gdal.take_failure());
    }
    Footprint all;
    while (const Owned<OGRFeatureH, OGR_F_Destroy> feature{OGR_L_GetNextFeature(layer)}) {
        for (Polygon polygon : parts_of(OGR_F_GetGeometryRef(feature.get())).polygons) {
            for (Ring& ring : polygon) {
                ring.pop_back();
                ring = unstaired(ring, mask.cell_m);
            }
            const Footprint plain = simplified(polygon, 0.6 * mask.cell_m);
            all.insert(all.end(), plain.begin(), plain.end());
        }
    }
    wind(all);
    return all;
}

}  // namespace sunfield
