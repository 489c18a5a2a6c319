#include "export/results/result_raster.h"

#include <gdal.h>

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

#include "core/cells.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "geo/checked_vsi.h"
#include "geo/crs.h"
#include "geo/projection.h"

namespace sunfield {
namespace {

using Dataset = Owned<GDALDatasetH, GDALClose>;

constexpr int tile_side = 256;

/// Past this many cells, tiles that hold no sensor are left out of the file. GDAL reads those as having no
/// data, but some other readers cannot, so a smaller raster has them all.
constexpr std::uint64_t most_dense_cells = 64'000'000;

/// Pairs of a pixel within a tile and its sensor, by the tile's row and column.
using Tiles = std::map<std::pair<int, int>, std::vector<std::pair<std::uint32_t, std::uint32_t>>>;

/// One column of one run.
struct Band {
    std::string name;
    const ResultColumn* column;
    const Tiles* tiles;
};

/// `whole` is the region of the raster, which holds that of the result and has the same cells.
Tiles sort_into_tiles(const StudyResult& result, const Region& whole) {
    const glm::ivec2 offset = glm::round((result.region.corner - whole.corner) / whole.cell_m);
    const Sensors& sensors = result.sensors;
    Tiles tiles;
    for (std::uint32_t i = 0; i < sensors.size() && sensors[i].surface <= Surface::roof; ++i) {
        if (i == 0 || sensors[i].index != sensors[i - 1].index) {
            const glm::ivec2 cell = offset + result.region.cell_of(sensors[i].index);
            const glm::ivec2 pixel(cell.x, whole.size.y - 1 - cell.y);
            tiles[{pixel.y / tile_side, pixel.x / tile_side}].emplace_back(
                pixel.y % tile_side * tile_side + pixel.x % tile_side, i);
        }
    }
    return tiles;
}

void describe_band(GDALRasterBandH band, const std::string& name, const ResultColumn& column) {
    GDALSetDescription(band, name.c_str());
    GDALSetRasterNoDataValue(band, std::nan(""));
    GDALSetRasterUnitType(band, std::string(column.unit.symbol).c_str());
    const auto state = [&](const std::string& key, const std::string& value) {
        if (!value.empty()) {
            GDALSetMetadataItem(band, key.c_str(), value.c_str(), nullptr);
        }
    };
    state("TIME", column.position.time);
    state("SCENARIO", column.position.scenario);
    for (std::size_t i = 0; i < column.classes.size(); ++i) {
        state(fmt::format("CLASS_{}", i), column.classes[i].name);
    }
}

Dataset create(const std::string& name, const Region& region, std::span<const Band> bands, LatLon origin) {
    const auto options = std::to_array<const char*>(
        {"COMPRESS=DEFLATE", "ZLEVEL=1", "INTERLEAVE=BAND", "TILED=YES", "BLOCKXSIZE=256", "BLOCKYSIZE=256",
         "BIGTIFF=IF_SAFER", region.cell_count() > most_dense_cells ? "SPARSE_OK=YES" : "SPARSE_OK=NO",
         nullptr});
    Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), name.c_str(), region.size.x, region.size.y,
                               static_cast<int>(bands.size()), GDT_Float32, options.data()));
    if (!dataset) {
        return dataset;
    }
    std::array<double, 6> transform{region.corner.x, region.cell_m, 0, region.box().max.y, 0, -region.cell_m};
    GDALSetGeoTransform(dataset.get(), transform.data());
    GDALSetSpatialRef(dataset.get(), parse_crs(local_crs(origin), "the site").get());
    for (std::size_t i = 0; i < bands.size(); ++i) {
        describe_band(GDALGetRasterBand(dataset.get(), static_cast<int>(i + 1)), bands[i].name,
                      *bands[i].column);
    }
    return dataset;
}

bool write_band(GDALRasterBandH band, const ResultColumn& column, const Tiles& tiles) {
    std::vector<float> pixels;
    for (const auto& [tile, members] : tiles) {
        pixels.assign(std::size_t{tile_side} * tile_side, no_value);
        for (const auto& [pixel, sensor] : members) {
            pixels[pixel] = column.number(sensor);
        }
        if (GDALWriteBlock(band, tile.second, tile.first, pixels.data()) != CE_None) {
            return false;
        }
    }
    return true;
}

/// Returns the columns that get a band, in order. `components` receives those that are made for vectors.
std::vector<const ResultColumn*> columns_of(const StudyResult& result, std::deque<ResultColumn>& components) {
    std::vector<const ResultColumn*> columns;
    for (const ResultColumn& column : result.columns) {
        if (column.type() != ColumnType::text) {
            columns.insert(column.name == result.shown ? columns.begin() : columns.end(), &column);
        }
        if (column.type() == ColumnType::vector) {
            for (ResultColumn& component : column.components()) {
                columns.push_back(&components.emplace_back(std::move(component)));
            }
        }
    }
    // Classes come last unless they are shown, so that a rule does not change the numbers of the other bands.
    std::ranges::stable_partition(columns | std::views::drop(1),
                                  [](const ResultColumn* column) { return column->classes.empty(); });
    return columns;
}

}  // namespace

void write_result_raster(const std::filesystem::path& path, const StudyRuns& runs) {
    const StudyResult& result = *runs.front().result;
    const LatLon origin = runs.front().loaded->site.origin;
    Box2 box;
    std::ranges::for_each(runs, [&](const StudyRun& run) { box.add(run.result->region.box()); });
    const Region whole{box.min, result.region.cell_m, glm::round(box.size() / result.region.cell_m)};
    std::deque<ResultColumn> components;
    std::deque<Tiles> tiles;
    std::vector<Band> bands;
    for (const StudyRun& run : runs) {
        const Tiles& own = tiles.emplace_back(sort_into_tiles(*run.result, whole));
        for (const ResultColumn* column : columns_of(*run.result, components)) {
            bands.push_back({column->name + (run.option.empty() ? "" : "_" + run.option), column, &own});
        }
    }
    if (tiles.front().empty() || bands.empty()) {
        refuse(
            "{}: a raster holds the ground and the roofs, and neither was measured. Write a .csv or a .gpkg.",
            path.string());
    }
    write_whole(path, [&](const std::filesystem::path& temporary) {
        GdalScope gdal;
        Dataset dataset = create(checked_vsi_path(temporary), whole, bands, origin);
        const std::string description =
            result.report.title + (result.report.occasion.empty() ? "" : ". ") + result.report.occasion;
        bool is_sound = dataset && GDALSetMetadataItem(dataset.get(), "TIFFTAG_IMAGEDESCRIPTION",
                                                       description.c_str(), nullptr) == CE_None;
        for (std::size_t i = 0; i < bands.size() && is_sound; ++i) {
            is_sound = write_band(GDALGetRasterBand(dataset.get(), static_cast<int>(i + 1)), *bands[i].column,
                                  *bands[i].tiles);
        }
        dataset.reset();
        if (const std::string failure = gdal.take_failure(); !is_sound || !failure.empty()) {
            fail("{}", failure);
        }
    });
}

}  // namespace sunfield
