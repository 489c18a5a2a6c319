#include "import/buildings/surface_heights.h"

#include <fmt/format.h>

#include <map>

#include "core/cells.h"
#include "core/text.h"
#include "import/buildings/ground_under.h"
#include "import/buildings/height_text.h"
#include "import/raster/read_raster.h"
#include "import/roles.h"
#include "import/scans/scan.h"
#include "import/vector/solids.h"

namespace sunfield {
namespace {

/// How far around a footprint to look for open ground.
constexpr double yard_m = 8;

/// The values of the surface model on one building's roof, and on the open ground around it.
struct Probe {
    Building* building = nullptr;
    float roof = no_value;
    float yard = no_value;
    float roof_on_terrain = no_value;  ///< The roof's elevation, if the model holds heights above the ground.
};

float quantile(std::vector<float> values, double share) {
    std::erase_if(values, is_gap);
    std::ranges::sort(values);
    return values.empty() ? no_value
                          : values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

Probe probe(Building& building, const Grid<float>& surface, const Terrain& terrain,
            const Settings& settings) {
    const auto values_in = [&](const Footprint& footprint, bool adds_ground = false) {
        const auto ground = [&](glm::dvec2 place) {
            return adds_ground ? static_cast<float>(unexaggerated(terrain.elevation(place), settings)) : 0.F;
        };
        const glm::dvec2 inside = interior_point(footprint);
        std::vector<float> values{nearest(surface, surface.cell_at(inside)) + ground(inside)};
        for (const Polygon& polygon : footprint) {
            for (const glm::dvec2 centre : centres_inside(polygon, surface)) {
                values.push_back(surface.holds(surface.cell_at(centre))
                                     ? surface[surface.cell_at(centre)] + ground(centre)
                                     : no_value);
            }
        }
        return values;
    };
    const Ring fence = ring_around(bounds(building.footprint).grown(yard_m));
    // The 90th percentile is near the ridge, but below chimneys and overhanging branches.
    return {&building, quantile(values_in(building.footprint), 0.9), quantile(values_in({{fence}}), 0.05),
            terrain.has_relief ? quantile(values_in(building.footprint, true), 0.9) : no_value};
}

/// Samples the surface model at the buildings with guessed heights. It reads a block at a time, so that a
/// city's model is never all in memory.
std::vector<Probe> probe_all(std::span<const Input> rasters, const Settings& settings, Site& site,
                             std::vector<std::string>& warnings) {
    constexpr double block_cells = 1500;
    const RasterExtent extent =
        raster_extent(rasters, settings.import, site.origin, bounds(site.buildings).grown(yard_m));
    warnings.insert(warnings.end(), extent.warnings.begin(), extent.warnings.end());
    const double cell_m = std::clamp(extent.cell_m, 0.5, 5.0);
    std::map<std::pair<int, int>, std::vector<Building*>> blocks;
    for (Building& building : site.buildings) {
        const Box2 box = bounds(building.footprint);
        if (building.height_is_guess && !box.overlap(extent.box).empty()) {
            const glm::ivec2 block = (box.centre() - extent.box.min) / (block_cells * cell_m);
            blocks[{block.x, block.y}].push_back(&building);
        }
    }
    std::vector<Probe> probes;
    for (const auto& [block, buildings] : blocks) {
        Box2 box;
        for (const Building* building : buildings) {
            box.add(bounds(building->footprint).grown(yard_m));
        }
        Grid<float> surface(box, std::max(cell_m, longer_side(box) / (2 * block_cells)), no_value);
        read_onto(rasters, settings.import, site.origin, surface);
        for (Building* building : buildings) {
            probes.push_back(probe(*building, surface, site.terrain, settings));
        }
    }
    std::erase_if(probes, [](const Probe& one) { return is_gap(one.roof) || is_gap(one.yard); });
    // Where open ground is typically far above the sea, a yard at exactly 0 is an undeclared void.
    constexpr float inland_m = 30;
    std::vector<float> yards(probes.size());
    std::ranges::transform(probes, yards.begin(), &Probe::yard);
    if (quantile(yards, 0.5) > inland_m) {
        std::erase_if(probes, [](const Probe& one) { return one.yard == 0; });
    }
    return probes;
}

/// Returns the lowest elevation under a building as the data has it, without vertical exaggeration.
double lowest_ground(const Building& building, const Terrain& terrain, const Settings& settings) {
    ElevationRange range;
    for (const Polygon& polygon : building.footprint) {
        range.add(ground_under(polygon, terrain).low);
    }
    return unexaggerated(range.low, settings);
}

/// Gives a building a measured height, unless that is none that a building has. Tells whether it did.
bool set_height(Building& building, double height_m) {
    constexpr double lowest_building_m = 2;
    if (!(height_m >= building.base_m + lowest_building_m && height_m <= max_height_m)) {
        return false;
    }
    building.top_m = height_m;
    building.height_is_guess = false;
    building.height_basis = HeightBasis::surface;
    return true;
}

std::size_t take_heights(const std::vector<Probe>& probes, const std::string& files, const Settings& settings,
                         const Site& site, std::vector<std::string>& warnings) {
    constexpr float same_ground_m = 3;
    std::vector<float> grounds;
    std::vector<float> misfits;
    std::vector<float> yards;
    for (const Probe& one : probes) {
        grounds.push_back(site.terrain.has_relief
                              ? static_cast<float>(lowest_ground(*one.building, site.terrain, settings))
                              : no_value);
        yards.push_back(one.yard);
        misfits.push_back(std::abs(one.yard - grounds.back()));
    }
    // The model's own open ground is the reference if the model holds heights above the ground, if it has
    // another datum, or if there is no terrain.
    const bool fits_terrain = quantile(misfits, 0.5) < same_ground_m &&
                              2 * std::ranges::count(probes, 0.F, &Probe::yard) <= std::ssize(probes);
    const bool has_other_ground = !fits_terrain && site.terrain.has_relief && !probes.empty() &&
                                  settings.terrain.generate == Landform::none;
    const bool is_normalised = has_other_ground && std::abs(quantile(yards, 0.5)) < 1;
    if (has_other_ground && !is_normalised) {
        warnings.push_back(
            fmt::format("{}: its open ground is typically {:.1f} m off the terrain, so heights were measured "
                        "from that open "
                        "ground. If the two differ in their unit, the heights are wrong: set height_unit for "
                        "this input in "
                        "a site file.",
                        files, quantile(misfits, 0.5)));
    }
    std::size_t found = 0;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        Building& building = *probes[i].building;
        // A building's height counts from its lowest ground, and a normalised model's from the ground below.
        const double height_m = is_normalised ? probes[i].roof_on_terrain - grounds[i]
                                              : probes[i].roof - (fits_terrain ? grounds[i] : probes[i].yard);
        found += set_height(building, height_m) ? 1 : 0;
    }
    return found;
}

}  // namespace

std::size_t take_surface_heights(std::span<const Input> rasters, const Settings& settings, Site& site,
                                 std::vector<std::string>& warnings) {
    return take_heights(probe_all(rasters, settings, site, warnings), paths_of(rasters), settings, site,
                        warnings);
}

std::size_t take_scanned_heights(const Scan& scan, const Settings& settings, Site& site,
                                 std::vector<std::string>& warnings) {
    Grid<float> surface = scan.roofs;
    for_each_cell(surface, [&](glm::ivec2 cell) {
        surface[cell] = is_gap(surface[cell]) ? scan.filled_ground[cell] : surface[cell];
    });
    std::vector<Probe> probes;
    for (Building& building : site.buildings) {
        if (building.height_is_guess && !bounds(building.footprint).overlap(surface.box()).empty()) {
            probes.push_back(probe(building, surface, site.terrain, settings));
        }
    }
    std::erase_if(probes, [](const Probe& one) { return is_gap(one.roof) || is_gap(one.yard); });
    return take_heights(probes, scan.files, settings, site, warnings);
}

std::size_t take_top_elevations(const Settings& settings, Site& site, std::vector<std::string>& warnings) {
    if (std::ranges::count(site.attributes.names(), top_elevation_field) == 0) {
        return 0;
    }
    std::size_t found = 0;
    std::size_t unused = 0;
    for (Building& building : site.buildings) {
        const std::optional<double> top_m =
            parse_number(site.attributes.find(building.row, top_elevation_field));
        if (top_m && building.height_is_guess && !building.footprint.empty()) {
            const bool is_set =
                site.terrain.has_relief &&
                set_height(building, *top_m - lowest_ground(building, site.terrain, settings));
            building.height_basis = is_set ? HeightBasis::field : building.height_basis;
            ++(is_set ? found : unused);
        }
    }
    if (unused > 0) {
        warnings.push_back(
            fmt::format("{} extruded to an elevation above the sea, which gives a height only on terrain "
                        "that lies below it. Add an elevation model.",
                        counted(unused, "building")));
    }
    return found;
}

}  // namespace sunfield
