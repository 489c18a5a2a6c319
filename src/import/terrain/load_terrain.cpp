#include "import/terrain/load_terrain.h"

#include <utility>

#include "core/fail.h"
#include "core/kept_work.h"
#include "core/text.h"
#include "geo/projection.h"
#include "import/land/sea.h"
#include "import/raster/raster_overlaps.h"
#include "import/roles.h"
#include "import/scans/scan.h"
#include "import/terrain/elevations.h"
#include "import/terrain/fill_voids.h"
#include "import/terrain/landforms.h"
#include "import/terrain/resample.h"
#include "import/terrain/surroundings.h"
#include "import/terrain/terrain_layout.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

/// Nested grids of elevations above the sea, finest first.
using Levels = std::vector<Grid<float>>;

Box2 wanted_box(const Site& site, const Box2& built, const Settings& settings) {
    constexpr double least_reach_m = 10;
    const std::optional<Circle>& around = settings.site.around;
    const std::optional<double>& reach_m = settings.terrain.reach_m;
    if (!built.empty() && (reach_m || !around)) {
        return built.grown(std::max(least_reach_m, reach_m.value_or(usual_terrain_reach_m)));
    }
    if (!around) {
        return Box2{{0, 0}, {0, 0}}.grown(max_site_radius_m);
    }
    Footprint centre{{{{around->centre.lon, around->centre.lat}}}};
    Projection(site.origin).to_metres(centre);
    Box2 box = bounds(centre).grown(std::min(around->radius_m, max_site_radius_m));
    box.add(built.grown(least_reach_m));
    return box;
}

class Reading {
public:
    Reading(RasterAccess& access, std::span<const Input> rasters, const Settings& settings, const Site& site,
            Summary& summary)
        : access_(access),
          files_(access.describe_placed(rasters, settings.import.crs)),
          names_(paths_of(rasters)),
          settings_(settings),
          site_(site),
          summary_(summary) {}

    Levels read(const Box2& built, Terrain& terrain) {
        mosaics_ = Mosaic::coarsest_first(files_, site_.origin, wanted_box(site_, built, settings_));
        const Mosaic* finest = nullptr;
        for (const Mosaic& mosaic : mosaics_) {
            terrain.known.add(mosaic.box());
            finest = built.empty() || !mosaic.box().overlap(built).empty() ? &mosaic : finest;
        }
        if (finest == nullptr) {
            throw NoElevations(describe_miss(files_.front(), site_.origin));
        }
        warn(check_overlaps(access_, mosaics_, built.empty() ? finest->box().centre() : built.centre()));
        terrain.data_cell_m = finest->cell_m();
        const bool is_inset = longer_side(finest->box()) < longer_side(terrain.known) / 3;
        Levels levels = lay_out_levels(built.empty() && is_inset ? finest->box() : built, terrain.known,
                                       terrain.data_cell_m);
        std::vector<ElevationFacts> facts(mosaics_.size());
        for (Grid<float>& level : levels) {
            // The last level covers all the data, but may be too coarse to reveal a collar of undeclared
            // no-data values.
            const std::vector<ElevationFacts> finer =
                std::exchange(facts, read_elevations(access_, mosaics_, settings_.water.sea_level_m, level));
            for (std::size_t i = 0; i < facts.size(); ++i) {
                facts[i].filler = finer[i].filler ? finer[i].filler : facts[i].filler;
            }
        }
        report(facts, terrain);
        warn_of_units();
        return levels;
    }

private:
    void warn(const std::vector<std::string>& warnings) {
        summary_.warnings.insert(summary_.warnings.end(), warnings.begin(), warnings.end());
    }

    void report(const std::vector<ElevationFacts>& facts, const Terrain& terrain) {
        ElevationFacts all;
        for (std::size_t i = 0; i < facts.size(); ++i) {
            all = {std::min(all.min_m, facts[i].min_m), std::max(all.max_m, facts[i].max_m),
                   all.voids + facts[i].voids};
            if (facts[i].voids > 0) {
                summary_.warnings.push_back(
                    fmt::format("{}: {} with no elevation, filled from the ground around.",
                                mosaics_[i].names(), counted(facts[i].voids, "void cell")));
            }
            if (const std::optional<float> filler = facts[i].filler) {
                summary_.warnings.push_back(fmt::format(
                    "{0}: cells of exactly {1} meet the rest in a sheer step, and were read as ground. If "
                    "{1} "
                    "means no data, declare it as the void value with gdal_edit.py -a_nodata {1}.",
                    mosaics_[i].names(), *filler));
            }
        }
        if (all.min_m > all.max_m) {
            throw NoElevations(fmt::format(
                "{}: every cell at the site is a void, so there are no elevations. Check its nodata value "
                "with gdalinfo, or export it again.",
                names_));
        }
        const glm::dvec2 size = terrain.known.size();
        summary_.terrain = {all.min_m, all.max_m, size.x, size.y, terrain.data_cell_m, all.voids};
    }

    void warn_of_units() {
        warn(unit_warnings(files_));
        if (const TerrainSummary terrain = summary_.terrain.value_or(TerrainSummary());
            terrain.min_m < -11'000 || terrain.max_m > 8900) {
            summary_.warnings.push_back(
                fmt::format("{}: elevations from {:.0f} to {:.0f} m are not found on Earth. Check its unit "
                            "(height_unit in a site file) and its nodata value.",
                            names_, terrain.min_m, terrain.max_m));
        }
    }

    RasterAccess& access_;
    std::vector<RasterFile> files_;
    std::string names_;
    const Settings& settings_;
    const Site& site_;
    Summary& summary_;
    std::vector<Mosaic> mosaics_;
};

void check_buildings(const Grid<float>& ground, const Site& site, const std::string& names,
                     Summary& summary) {
    std::size_t on = 0;
    std::size_t off = 0;
    for (const Building& building : site.buildings) {
        if (!building.footprint.empty()) {
            ++(is_gap(nearest(ground, ground.cell_at(bounds(building.footprint).centre()))) ? off : on);
        }
    }
    if ((on == 0 && off > 0) || std::ranges::all_of(ground.values, is_gap)) {
        throw NoElevations(fmt::format(
            "{}: its elevations do not overlap the site, where it has only voids or ends. Check that it "
            "is the right tile, and the coordinate systems (--crs, or crs in a site file).",
            names));
    }
    if (off > 0) {
        summary.warnings.push_back(
            fmt::format("{}: it has no elevations under {}, so the ground there is invented. Add the "
                        "neighbouring tiles.",
                        names, counted(off, "building")));
    }
}

/// All that the rasters of a terrain give.
struct Elevations {
    Terrain extent;  ///< It has the extent and the cell size of the data, but no levels.
    Summary summary;
    Grid<float> measured;  ///< The finest level, with gaps where there is no data.
    Levels levels;
};

Levels read(std::span<const Input> rasters, const Box2& built, const Settings& settings, Site& site,
            Summary& summary, KeptWork* kept) {
    const auto key_of = [&] {
        return KeptWork::Key{Fingerprint().add(built, site.origin), {rasters.begin(), rasters.end()}};
    };
    Elevations read = KeptWork::get(kept, "terrain", key_of, [&] {
        Elevations found;
        RasterAccess::run([&](RasterAccess& access) {
            found.levels = Reading(access, rasters, settings, site, found.summary).read(built, found.extent);
        });
        found.measured = found.levels.front();
        invent_surroundings(found.levels);
        return found;
    });
    site.terrain.known = read.extent.known;
    site.terrain.data_cell_m = read.extent.data_cell_m;
    summary.terrain = read.summary.terrain;
    summary.warnings.insert(summary.warnings.end(), read.summary.warnings.begin(),
                            read.summary.warnings.end());
    check_buildings(read.measured, site, paths_of(rasters), summary);
    return std::move(read.levels);
}

Levels from_scan(const Scan& scan, const Box2& built, const Settings& settings, Site& site,
                 Summary& summary) {
    constexpr double widest_gap_m = 100;
    const Grid<float> ground = filled(scan.ground);
    const Grid<float> distances = distance_to_values(scan.ground);
    std::vector<float> known = scan.ground.values;
    std::erase_if(known, is_gap);
    const auto [low, high] = std::ranges::minmax(known);
    Terrain& terrain = site.terrain;
    terrain.known = ground.box();
    terrain.data_cell_m = ground.cell_m;
    summary.terrain = {low, high, ground.box().size().x, ground.box().size().y, ground.cell_m, 0};
    Levels levels = lay_out_levels(built, terrain.known, ground.cell_m);
    for (Grid<float>& level : levels) {
        for_each_cell(level, [&](glm::ivec2 cell) {
            const glm::dvec2 place = level.centre_of(cell);
            const bool is_known =
                lies_in(terrain.known, place) && distances.at(place) * ground.cell_m < widest_gap_m;
            level[cell] =
                is_known ? static_cast<float>(ground.at(place) - settings.water.sea_level_m) : no_value;
        });
    }
    check_buildings(levels.front(), site, scan.files, summary);
    invent_surroundings(levels);
    return levels;
}

Levels generate(const Box2& built, const Settings& settings, Terrain& terrain, Summary& summary) {
    const Grid<float> form = invent_landform(settings.terrain, built);
    const Landform kind = settings.terrain.generate;
    const double sea_m = kind == Landform::flat ? 0 : settings.water.sea_level_m;
    const auto [low, high] = std::ranges::minmax(form.values);
    terrain.known = form.box();
    terrain.data_cell_m = form.cell_m;
    summary.terrain = {low + sea_m, high + sea_m, form.box().size().x, form.box().size().y, form.cell_m, 0};

    Levels levels = lay_out_levels(built, terrain.known, form.cell_m);
    const float beyond = kind == Landform::flat || kind == Landform::mound ? 0 : no_value;
    for (Grid<float>& level : levels) {
        for_each_cell(level, [&](glm::ivec2 cell) {
            const glm::dvec2 place = level.centre_of(cell);
            level[cell] = lies_in(terrain.known, place) ? sharp_at(form, place) : beyond;
        });
    }
    if (kind != Landform::flat && kind != Landform::mound) {
        invent_surroundings(levels);
    }
    return levels;
}

}  // namespace

void load_terrain(std::span<const Input> rasters, const Scan& scan, const Box2& built,
                  const Settings& settings, Site& site, Summary& summary, KeptWork* kept) {
    const bool has_data = !rasters.empty() || !scan.ground.values.empty();
    const Landform kind = has_data ? Landform::none : settings.terrain.generate;
    if (!has_data && kind == Landform::none) {
        return;
    }
    Terrain& terrain = site.terrain;
    Levels levels = !has_data         ? generate(built, settings, terrain, summary)
                    : rasters.empty() ? from_scan(scan, built, settings, site, summary)
                                      : read(rasters, built, settings, site, summary, kept);
    terrain.has_relief = kind != Landform::flat;
    if (const Box2 data = built.empty() ? terrain.known : built;
        !data.empty() && data.distance({0, 0}) > 2000) {
        terrain.tangent_point = glm::round(data.centre());
    }
    const double sea_m = sea_level_of(terrain, settings);
    for (Grid<float>& level : levels) {
        for (float& value : level.values) {
            value = static_cast<float>(sea_m + value * settings.terrain.exaggeration);
        }
        Grid<float> dry = mapped(level, [](float) { return -1.F; });
        terrain.levels.push_back({std::move(level), std::move(dry)});
    }
}

}  // namespace sunfield
