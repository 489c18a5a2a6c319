#include "import/scans/point_clouds.h"

#include <nlohmann/json.hpp>
#include <ogr_srs_api.h>

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/crs.h"
#include "geo/reader_program.h"
#include "geo/streams.h"
#include "import/models/json_values.h"
#include "import/raster/mosaic.h"
#include "import/raster/vertical_units.h"
#include "import/roles.h"
#include "import/scans/roof_planes.h"
#include "import/scans/split_surface.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

constexpr ReaderProgram pdal{"LiDAR (LAS or LAZ)", "PDAL", "libpdal-core", "pdal"};
constexpr double most_points = 4e9;

/// The classes of the ASPRS that make each grid: the ground with water and roads, buildings, plants, and the
/// unclassified. Among those last, a pulse with several returns has met leaves.
constexpr std::array conditions{
    "(Classification == 2 || Classification == 8 || Classification == 9 || Classification == 11)",
    "Classification == 6",
    "((Classification >= 3 && Classification <= 5) || (Classification <= 1 && ReturnNumber < "
    "NumberOfReturns))",
    "Classification <= 1"};

bool has_values(const Grid<float>& grid) {
    return !std::ranges::all_of(grid.values, is_gap);
}

/// Returns the part of the wanted box that a tile covers, in the site's metres.
Box2 covered_by(const RasterFile& extent, const Placement& placement, const Box2& wanted) {
    return placement.covered(wanted, {{0, 0}, extent.size});
}

/// Closes the gaps in a roof that no point fell in, or that leaves hide. Where the ground was seen there is
/// none.
void close_gaps(Grid<float>& roofs, const Grid<float>& ground) {
    for (int pass = 0; pass < 3; ++pass) {
        const Grid<float> before = roofs;
        for_each_cell(roofs, [&](glm::ivec2 cell) {
            float sum = 0;
            int count = 0;
            for (int i = 0; i < 9 && is_gap(before[cell]) && is_gap(ground[cell]); ++i) {
                const float value = nearest(before, cell + glm::ivec2(i % 3, i / 3) - 1);
                sum += is_gap(value) ? 0 : value;
                count += is_gap(value) ? 0 : 1;
            }
            roofs[cell] = count >= 5 ? sum / static_cast<float>(count) : roofs[cell];
        });
    }
}

/// Drops the plants on roofs and along their edges, where a pulse is split as it is by leaves.
void keep_off_roofs(Grid<float>& plants, const Grid<float>& roofs) {
    for_each_cell(plants, [&](glm::ivec2 cell) {
        if (std::ranges::any_of(side_steps,
                                [&](glm::ivec2 step) { return !is_gap(nearest(roofs, cell + step)); })) {
            plants[cell] = no_value;
        }
    });
    drop_specks(plants, 0.35F);
}

}  // namespace

struct PointClouds::Classes {
    std::array<Grid<float>, conditions.size()> grids;
};

bool is_point_cloud(const Input& input) {
    std::error_code missing;
    return !input.features && std::filesystem::is_regular_file(input.path, missing) &&
           opening_of(input.path).starts_with("LASF");
}

PointClouds::PointClouds(std::span<const Input> inputs, const std::string& spare_crs,
                         const std::string& likely_crs, Observer& observer)
    : files_(inputs.size() > 3
                 ? fmt::format("{} and {}", inputs[0].path.string(), counted(inputs.size() - 1, "other tile"))
                 : paths_of(inputs)),
      observer_(observer) {
    for (const Input& input : inputs) {
        const std::string file = input.path.string();
        const std::string said =
            ReaderRun(pdal, input.path, 0)
                .run({"info", "--summary", "--driver", "readers.las", ReaderRun::input_for_reader()}, "",
                     observer);
        const Json all = Json::parse(said.substr(std::min(said.find("{\n"), said.size())), nullptr, false);
        const Json& summary = json_member(all, "summary");
        const auto number = [](const Json& value) { return value.is_number() ? value.get<double>() : 0; };
        const auto bound = [&](const char* name) {
            return number(json_member(json_member(summary, "bounds"), name));
        };
        const Box2 box{{bound("minx"), bound("miny")}, {bound("maxx"), bound("maxy")}};
        Tile& tile = tiles_.emplace_back(Tile{input, {}, number(json_member(summary, "num_points"))});
        if (tile.points < 1 || tile.points > most_points ||
            !(std::min(box.size().x, box.size().y) > 0 && longer_side(box) < 1e7)) {
            refuse(
                "{}: its header must state 1 to {} points and the area that they cover. It may be damaged.",
                file, grouped(static_cast<std::size_t>(most_points)));
        }
        const std::string own =
            json_text(json_member(json_member(summary, "metadata"), "comp_spatialreference"));
        const std::string& spare = spare_crs.empty() ? likely_crs : spare_crs;
        tile.extent.name = file;
        tile.extent.size = glm::ceil(box.max) - glm::floor(box.min);
        tile.extent.transform = {std::floor(box.min.x), 1, 0, std::floor(box.min.y), 0, 1};
        RasterAccess::run([&](RasterAccess& /*access*/) { place(tile, own, spare, spare_crs.empty()); });
    }
}

void PointClouds::place(Tile& tile, const std::string& own_crs, const std::string& spare_crs,
                        bool spare_is_guess) {
    const Input& input = tile.input;
    const std::string& file = tile.extent.name;
    const Crs declared = own_crs.empty() ? nullptr : find_crs(own_crs);
    const bool is_unnamed = input.crs.empty() && !declared;
    if (is_unnamed && spare_crs.empty()) {
        refuse(
            "{}: its header names no CRS, and it lies at ({:.0f}, {:.0f}). Say which with --crs, for "
            "example --crs EPSG:2056.",
            file, tile.extent.transform[0], tile.extent.transform[3]);
    }
    const Crs crs = parse_crs(!input.crs.empty() ? input.crs : declared ? own_crs : spare_crs, file);
    if (is_unnamed && spare_is_guess && warnings_.empty()) {
        warnings_.push_back(
            fmt::format("{}: its header names no CRS, so that of the footprints was used: {}.", file,
                        OSRGetName(crs.get())));
    }
    if (OSRIsProjected(crs.get()) == 0) {
        refuse("{}: its coordinates are degrees. Project it first, as with `pdal translate`.", file);
    }
    const std::optional<VerticalAxis> axis =
        vertical_axis(vertical_axis(crs.get()) ? crs.get() : declared.get());
    tile.extent.scale =
        metres_per(input.height_unit).value_or(axis ? axis->unit_m : OSRGetLinearUnits(crs.get(), nullptr));
    OSRStripVertical(crs.get());
    tile.extent.crs = projected_wkt(crs.get());
}

LatLon PointClouds::centre() const {
    std::vector<RasterFile> extents(tiles_.size());
    std::ranges::transform(tiles_, extents.begin(), &Tile::extent);
    LatLon centre;
    RasterAccess::run([&](RasterAccess& /*access*/) { centre = centre_of(extents); });
    return centre;
}

void PointClouds::add(const Tile& tile, LatLon origin, Classes& classes) const {
    const Grid<float>& layout = classes.grids.front();
    Box2 box;
    Box2 window;
    double cell = 0;  // This is in the unit of the tile's CRS.
    RasterAccess::run([&](RasterAccess& /*access*/) {
        const Placement placement(tile.extent, origin);
        box = covered_by(tile.extent, placement, layout.box());
        window = box.empty() ? box : placement.to_pixels(box).overlap({{0, 0}, tile.extent.size});
        cell = box.empty() ? 0 : layout.cell_m / placement.cell_m(box.centre());
    });
    if (window.empty()) {
        return;
    }
    // The cells of all tiles lie on one lattice, whose lines are round numbers as the tiles' borders are.
    cell = std::exp2(std::round(std::log2(cell)));
    const glm::dvec2 corner(tile.extent.transform[0], tile.extent.transform[3]);
    const glm::dvec2 low = cell * glm::floor((corner + window.min) / cell);
    RasterFile raster = tile.extent;
    raster.size = glm::max(glm::ivec2(glm::ceil((corner + window.max - low) / cell)), 1);
    raster.transform = {low.x, cell, 0, low.y + cell * raster.size.y, 0, -cell};
    Json stages = Json::array(
        {{{"type", "readers.las"}, {"filename", ReaderRun::input_for_reader()}, {"nosrs", true}}});
    for (int i = 0; i < std::ssize(conditions); ++i) {
        stages.push_back({{"type", "writers.gdal"},
                          {"filename", ReaderRun::output_for_reader(i)},
                          {"gdaldriver", "GTiff"},
                          {"where", fmt::format("{} && Withheld == 0", conditions.at(i))},
                          {"allow_empty", true},
                          {"output_type", i == 0 ? "mean" : "max"},
                          {"data_type", "float32"},
                          {"binmode", true},
                          {"resolution", cell},
                          {"origin_x", low.x},
                          {"origin_y", low.y},
                          {"width", raster.size.x},
                          {"height", raster.size.y}});
    }
    const ReaderRun run(pdal, tile.input.path, conditions.size());
    run.run({"pipeline", "--stream", "--stdin"}, stages.dump(), observer_);
    const glm::ivec2 first = glm::max(layout.cell_at(box.min), 0);
    RasterAccess::run([&](RasterAccess& access) {
        for (int i = 0; i < std::ssize(conditions); ++i) {
            raster.path = run.output(i);
            Grid<float> part({layout.centre_of(first) - layout.cell_m / 2, box.max}, layout.cell_m, no_value);
            for (const Mosaic& mosaic : Mosaic::coarsest_first({&raster, 1}, origin, box)) {
                mosaic.read_onto(access, part, Mosaic::Steps::kept);
            }
            Grid<float>& whole = classes.grids.at(i);
            for_each_cell(part, [&](glm::ivec2 one) {
                if (whole.holds(first + one)) {
                    whole[first + one] = std::fmax(whole[first + one], part[one]);
                }
            });
        }
    });
}

Scan PointClouds::read(LatLon origin, const Box2& wanted, bool has_plants) const {
    Box2 box;
    double area_m2 = 0;
    double points = 0;
    RasterAccess::run([&](RasterAccess& /*access*/) {
        for (const Tile& tile : tiles_) {
            const Placement placement(tile.extent, origin);
            if (const Box2 own = covered_by(tile.extent, placement, wanted); !own.empty()) {
                box.add(own);
                area_m2 +=
                    std::pow(placement.cell_m(own.centre()), 2) * tile.extent.size.x * tile.extent.size.y;
                points += tile.points;
            }
        }
        if (box.empty()) {
            refuse("{}", describe_miss(tiles_.front().extent, origin));
        }
    });
    // A cell should hold about three points.
    const double finest_m = std::clamp(std::exp2(std::round(std::log2(std::sqrt(3 * area_m2 / points)))), 0.5,
                                       widest_scan_cell_m);
    Classes classes;
    classes.grids.fill(scan_grid(box, finest_m));
    if (classes.grids.front().cell_m > widest_scan_cell_m) {
        refuse(
            "{}: the LiDAR spreads over {:.1f} by {:.1f} km, and the limit is {:.0f} km2. Read a part with "
            "--around LAT,LON,METRES.",
            files_, box.size().x / 1000, box.size().y / 1000,
            most_scan_cells * widest_scan_cell_m * widest_scan_cell_m / 1e6);
    }
    for (const Tile& tile : tiles_) {
        add(tile, origin, classes);
    }
    auto& [ground, roofs, plants, others] = classes.grids;
    Scan scan{.files = files_, .warnings = warnings_};
    const bool has_roofs = has_values(roofs);
    Grid<float> surface = others;
    for_each_cell(surface, [&](glm::ivec2 cell) {
        surface[cell] = std::fmax(std::fmax(others[cell], ground[cell]), roofs[cell]);
    });
    close_gaps(surface, ground);
    if (!has_values(surface)) {
        refuse("{}: it has no points at the site that are ground, buildings or unclassified.", files_);
    }
    if (!has_values(ground)) {
        ground = open_ground(surface);
    }
    scan.filled_ground = filled(ground);
    if (!has_roofs) {
        find_standing(surface, has_plants, scan);
        roofs = std::move(scan.roofs);
        for_each_cell(plants,
                      [&](glm::ivec2 cell) { plants[cell] = std::fmax(plants[cell], scan.plants[cell]); });
        if (has_values(roofs)) {
            scan.warnings.push_back(files_ +
                                    ": no point is classified as a building, so what is made of planes was "
                                    "taken for one. Check that in a picture.");
        }
    }
    close_gaps(roofs, ground);
    keep_off_roofs(plants, roofs);
    scan.ground = std::move(ground);
    scan.roofs = std::move(roofs);
    scan.plants = std::move(plants);
    return scan;
}

}  // namespace sunfield
