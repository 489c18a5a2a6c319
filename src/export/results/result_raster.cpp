#include "export/results/result_raster.h"

#include <gdal.h>

#include <algorithm>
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

constexpr int tile_side = raster_tile_side;
constexpr std::size_t tile_pixels = std::size_t{tile_side} * tile_side;

/// Past this many cells, tiles that hold no sensor are left out of the file. GDAL reads those as having no
/// data, but some other readers cannot, so a smaller raster has them all.
constexpr std::uint64_t most_dense_cells = 64'000'000;

void describe_band(GDALRasterBandH handle, const RasterBand& band) {
    GDALSetDescription(handle, band.name.c_str());
    GDALSetRasterNoDataValue(handle, std::nan(""));
    GDALSetRasterUnitType(handle, band.unit.c_str());
    for (const auto& [key, value] : band.metadata) {
        GDALSetMetadataItem(handle, key.c_str(), value.c_str(), nullptr);
    }
}

Dataset create(const std::string& name, const ResultRaster& raster) {
    const Region& region = raster.region;
    const std::vector<RasterBand>& bands = raster.bands;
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
    GDALSetSpatialRef(dataset.get(), parse_crs(local_crs(raster.origin), "the site").get());
    for (std::size_t i = 0; i < bands.size(); ++i) {
        describe_band(GDALGetRasterBand(dataset.get(), static_cast<int>(i + 1)), bands[i]);
    }
    return dataset;
}

bool write_tiles(GDALDatasetH dataset, const ResultRaster& raster) {
    std::vector<float> pixels;
    for (const TileIndex& tile : raster.tiles) {
        pixels.assign(raster.bands.size() * tile_pixels, no_value);
        raster.fill(tile, pixels);
        for (std::size_t band = 0; band < raster.bands.size(); ++band) {
            if (GDALWriteBlock(GDALGetRasterBand(dataset, static_cast<int>(band + 1)), tile.second,
                               tile.first, &pixels[band * tile_pixels]) != CE_None) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

SensorTiles sort_into_tiles(const StudyResult& result, const Region& whole) {
    const glm::ivec2 offset = glm::round((result.region.corner - whole.corner) / whole.cell_m);
    const Sensors& sensors = result.sensors;
    SensorTiles tiles;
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

std::vector<const ResultColumn*> banded_columns(const StudyResult& result,
                                                std::deque<ResultColumn>& components) {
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

RasterBand band_of(const ResultColumn& column) {
    RasterBand band{column.name,
                    std::string(column.unit.symbol),
                    {{"TIME", column.position.time}, {"SCENARIO", column.position.scenario}}};
    for (std::size_t i = 0; i < column.classes.size(); ++i) {
        band.metadata.emplace_back(fmt::format("CLASS_{}", i), column.classes[i].name);
    }
    std::erase_if(band.metadata, [](const auto& item) { return item.second.empty(); });
    return band;
}

std::string raster_description(const ReportText& report) {
    return report.title + (report.occasion.empty() ? "" : ". ") + report.occasion;
}

void write_result_raster(const std::filesystem::path& path, const ResultRaster& raster) {
    if (raster.tiles.empty() || raster.bands.empty()) {
        refuse(
            "{}: a raster holds the ground and the roofs, and neither was measured. Write a .csv or a .gpkg.",
            path.string());
    }
    write_whole(path, [&](const std::filesystem::path& temporary) {
        GdalScope gdal;
        Dataset dataset = create(checked_vsi_path(temporary), raster);
        const bool is_sound = dataset &&
                              GDALSetMetadataItem(dataset.get(), "TIFFTAG_IMAGEDESCRIPTION",
                                                  raster.description.c_str(), nullptr) == CE_None &&
                              write_tiles(dataset.get(), raster);
        dataset.reset();
        if (const std::string failure = gdal.take_failure(); !is_sound || !failure.empty()) {
            fail("{}", failure);
        }
    });
}

void write_result_raster(const std::filesystem::path& path, const StudyRuns& runs) {
    const StudyResult& result = *runs.front().result;
    Box2 box;
    std::ranges::for_each(runs, [&](const StudyRun& run) { box.add(run.result->region.box()); });
    ResultRaster raster{{box.min, result.region.cell_m, glm::round(box.size() / result.region.cell_m)},
                        runs.front().loaded->site.origin,
                        raster_description(result.report)};
    std::deque<ResultColumn> components;
    std::deque<SensorTiles> tiles;
    std::vector<std::pair<const ResultColumn*, const SensorTiles*>> sources;
    for (const StudyRun& run : runs) {
        const SensorTiles& own = tiles.emplace_back(sort_into_tiles(*run.result, raster.region));
        std::ranges::for_each(own, [&](const auto& tile) { raster.tiles.insert(tile.first); });
        for (const ResultColumn* column : banded_columns(*run.result, components)) {
            raster.bands.push_back(band_of(*column));
            raster.bands.back().name += run.option.empty() ? "" : "_" + run.option;
            sources.emplace_back(column, &own);
        }
    }
    raster.fill = [&](TileIndex tile, std::span<float> pixels) {
        for (std::size_t band = 0; band < sources.size(); ++band) {
            const auto [column, own] = sources[band];
            if (const auto found = own->find(tile); found != own->end()) {
                for (const auto& [pixel, sensor] : found->second) {
                    pixels[band * tile_pixels + pixel] = column->number(sensor);
                }
            }
        }
    };
    write_result_raster(path, raster);
}

}  // namespace sunfield
