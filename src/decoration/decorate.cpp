#include "decoration/decorate.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/cells.h"
#include "core/hull.h"
#include "core/text.h"
#include "decoration/inferred_streets.h"
#include "decoration/streets.h"
#include "mesh/build_landscape.h"
#include "mesh/build_scene.h"
#include "site/building_history.h"

namespace sunfield {
namespace {

constexpr std::size_t most_buildings = 30'000;
constexpr double most_ways_m = 2e6;

/// Fewer footprints than this are no town, and keep their plain ground. So do those that lie further apart.
constexpr std::size_t least_town = 20;
constexpr double widest_town_m = 9000;

double length_of_ways(const Site& site) {
    double length_m = 0;
    for (const Way& way : site.streetscape.ways) {
        length_m += length_of(way.points);
    }
    return length_m;
}

/// Tells whether the site is only footprints, whose ground the user has not coloured or covered with a photo.
/// The streets and plots of a growth scenario say nothing of the real town.
bool wants_streets(const LoadedScene& loaded, const Settings& settings) {
    const Site& site = loaded.site;
    const GroundSettings usual;
    const auto is_dated_land = [](const CoverShape& shape) {
        return shape.kind == CoverKind::building || shape.years.is_dated();
    };
    const bool is_bare = site.cover.mapped.empty() || (!site.streetscape.ways.empty() &&
                                                       std::ranges::all_of(site.cover.shapes, is_dated_land));
    return is_bare && site.images.photo.values.empty() && site.buildings.size() >= least_town &&
           !loaded.scene.bounds.empty() && longer_side(plan(loaded.scene.bounds)) < widest_town_m &&
           settings.ground.color == usual.color && settings.ground.street_color == usual.street_color;
}

void add_inferred_streets(const Scene& plain, Site& site) {
    std::vector<CoverShape> footprints;
    for (const Building& building : site.buildings) {
        for (std::size_t i = 0;
             building.base_m < 1 && building.phase != Phase::replaced && i < building.footprint.size(); ++i) {
            footprints.push_back(
                {.kind = CoverKind::building, .area = building.footprint[i], .years = building.years});
        }
    }
    std::erase_if(site.cover.shapes,
                  [](const CoverShape& shape) { return shape.kind == CoverKind::building; });
    for (Way& way : dated_by_frontage(infer_streets(plain, site), site.buildings)) {
        site.cover.shapes.push_back({.kind = CoverKind::road,
                                     .line = {way.points.begin(), way.points.end()},
                                     .width_m = way.width_m,
                                     .years = way.years});
        site.streetscape.ways.push_back(std::move(way));
    }
    std::ranges::move(footprints, std::back_inserter(site.cover.shapes));
    site.cover.mapped = plan(plain.bounds).grown(120);
    if (site.terrain.levels.empty()) {
        const double cell_m = longer_side(site.cover.mapped) / 16;
        site.terrain.levels.push_back({{site.cover.mapped, cell_m, 0}, {site.cover.mapped, cell_m, -1}});
    }
}

/// Returns an outline of eight sides around the buildings, which lies square to the smallest box around them.
Ring outline_of_town(const Site& site) {
    constexpr double margin_m = 30;
    Ring points;
    for (const Building& building : site.buildings) {
        for_each_point(building.footprint, [&](glm::dvec2 point) { points.push_back(point); });
    }
    const Ring hull = convex_hull(points);
    const double first_deg = azimuth_of(tightest_box(hull).along);
    const auto side = [&](std::size_t i) {
        const glm::dvec2 out = direction_at(first_deg - 360.0 * static_cast<double>(i) / Base::most_sides, 0);
        return std::pair(
            out, glm::dot(out, std::ranges::max(hull, {},
                                                [&](glm::dvec2 point) { return glm::dot(point, out); })) +
                     margin_m);
    };
    Ring outline;
    for (std::size_t i = 0; i < Base::most_sides; ++i) {
        const auto [a, reach_a] = side(i);
        const auto [b, reach_b] = side(i + 1);
        outline.push_back(glm::dvec2(reach_a * b.y - reach_b * a.y, reach_b * a.x - reach_a * b.x) /
                          cross(a, b));
    }
    return outline;
}

Base base_of(const Site& site, bool is_inferred, const Settings& settings) {
    if (!settings.decoration.base || site.terrain.has_relief || site.terrain.levels.empty() ||
        site.cover.mapped.empty() || site.buildings.size() < least_town ||
        (!is_inferred && site.streetscape.ways.empty())) {
        return {};
    }
    Box2 box = site.cover.mapped;
    box.add(bounds(site.buildings).grown(4));
    return {is_inferred ? outline_of_town(site) : ring_around(box),
            std::clamp(longer_side(box) / 55, 3.0, 60.0)};
}

/// Replaces some broadleaf trees by palms, and drops those that are off the base.
void grow_palms(Workshop& shop) {
    std::erase_if(shop.site.trees, [&](const Tree& tree) {
        Random dice = shop.dice_at(tree.place, 11);
        // Palms stand in streets and gardens, and seldom in woods.
        const bool is_palm =
            tree.is_palm || (tree.kind == TreeKind::broadleaf && dice.chance(shop.style.palms) &&
                             shop.site.terrain.elevation(tree.place) < 600 &&
                             shop.survey.cover_at(tree.place) != CoverKind::wood);
        if (is_palm) {
            shop.years = tree.years;
            const double crown_m = std::clamp(0.55 * tree.height_m, 3.5, 6.5);
            shop.put(PropKind::palm, shop.on_ground(tree.place), direction_at(dice.between(0, 360), 0),
                     {crown_m, crown_m, tree.height_m}, {0x52683a});
        }
        return is_palm || !shop.holds(tree.place);
    });
}

}  // namespace

std::shared_ptr<const Scene> decorate(const LoadedScene& loaded, const Settings& settings,
                                      Observer& observer) {
    const Site& real = loaded.site;
    const RegionalStyle style = regional_style(settings.decoration, real.origin);
    if (real.buildings.empty() && real.streetscape.ways.empty()) {
        return nullptr;
    }
    if (real.buildings.size() > most_buildings || length_of_ways(real) > most_ways_m) {
        observer.note(fmt::format(
            "A site of over {} buildings or {} km of ways is drawn without decoration. Read a part of "
            "it with --around LAT,LON,METRES.",
            grouped(most_buildings), grouped(std::lround(most_ways_m / 1000))));
        return nullptr;
    }
    observer.progress("Decorating", -1);
    Site site{real.origin,
              buildings_of_all_years(real),
              {},
              real.terrain,
              real.cover,
              real.trees,
              real.streetscape,
              {},
              {}};
    const bool is_inferred = wants_streets(loaded, settings);
    if (is_inferred) {
        add_inferred_streets(loaded.scene, site);
    }
    const bool has_ground = !site.cover.shapes.empty() && real.images.photo.values.empty();
    level_roads(site);
    lay_pavements(site);
    const Base base = has_ground ? base_of(site, is_inferred, settings) : Base();

    Workshop shop(site, settings, style, base.outline);
    Wardrobe wardrobe = dress_buildings(shop);
    const auto scene = std::make_shared<Scene>(mesh_buildings(site, wardrobe.trimmings));
    add_building_props(wardrobe, *scene, shop);
    if (has_ground) {
        build_ways(shop);
        furnish_streets(shop);
        build_waterfront(shop);
        plant_gardens(wardrobe, shop, scene->streets);
        populate(shop);
    }
    grow_palms(shop);

    scene->is_decorated = true;
    scene->base = base;
    scene->dresses = std::move(wardrobe.dresses);
    scene->ribbons = has_ground ? std::move(shop.ribbons) : std::vector(loaded.scene.ribbons);
    scene->prop_groups = shop.take_props();
    scene->replaced_tiles.clear();
    plant_groves(site.trees, site.terrain, *scene);
    // Drives and terraces lie on top of an invented plot's lawn.
    const auto is_dated = [](const CoverShape& shape) { return shape.years.is_dated(); };
    const auto on_plots = std::ranges::stable_partition(shop.undercoat, std::not_fn(is_dated));
    std::vector<CoverShape>& shapes = site.cover.shapes;
    shapes.insert(std::find_if(shapes.rbegin(), shapes.rend(), std::mem_fn(&CoverShape::is_garden)).base(),
                  on_plots.begin(), on_plots.end());
    shapes.insert(shapes.begin(), shop.undercoat.begin(), on_plots.begin());
    scene->land = loaded.scene.land.exists() ? loaded.scene.land : landscape_of(site);
    scene->land.cover = std::move(site.cover);
    scene->land.images = real.images;
    observer.note(
        fmt::format("Decorated in the {} style{}; --set decoration.enabled=false draws only the data.",
                    in_quotes(style.name), is_inferred ? ", with invented streets" : ""));
    return scene;
}

}  // namespace sunfield
