#include <algorithm>

#include "decoration/streets.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr Srgb lamp_color{0x4a4e52};
constexpr double lamp_spacing_m = 32;

bool is_lit(const Way& way) {
    return way.kind == WayKind::main_street || way.kind == WayKind::street || way.kind == WayKind::mall;
}

/// The pole stands at one end of the model, whose arm reaches along `toward`.
void add_lamp(Workshop& shop, glm::dvec3 pole, dvec2 toward, double height_m) {
    const double arm_m = height_m / 5;
    const std::optional<Survey::NearWay> deck =
        shop.survey.nearest_way(pole, 2 + arm_m, [](const Way& way) { return !way.piers.empty(); });
    const bool is_under_deck = deck && shop.z_by(deck->station, pole) > pole.z + 2;
    if (!is_under_deck && shop.claim(pole, 1)) {
        shop.put(PropKind::lamp, pole + glm::dvec3(toward * (0.45 * arm_m), 0), toward,
                 {arm_m, 0.3, height_m}, lamp_color);
    }
}

/// Lamps and benches face the nearest way. One that the guessed width of a road would swallow steps aside.
void add_furniture(const Fixture& fixture, Workshop& shop) {
    dvec2 place = fixture.points.front();
    const std::optional<Survey::NearWay> near = shop.survey.nearest_way(
        place, 12, [](const Way& way) { return !way.is_track() && way.kind != WayKind::crossing; });
    dvec2 toward(1, 0);
    if (near) {
        toward = near->station.left() *
                 (glm::dot(dvec2(near->station.place) - place, near->station.left()) > 0 ? 1.0 : -1.0);
        place += near->gap_m < 0.3 && near->way->is_road() ? toward * (near->gap_m - 0.5) : dvec2(0);
    }
    if (!shop.survey.is_free(place)) {
        return;
    }
    const glm::dvec3 foot(
        place, near && near->gap_m < 2 ? shop.z_by(near->station, place) : shop.site.terrain.z(place));
    if (fixture.kind == FixtureKind::lamp) {
        add_lamp(shop, foot, toward,
                 fixture.height_m > 2         ? fixture.height_m
                 : near && is_lit(*near->way) ? 7
                                              : 4.5);
    } else if (shop.claim(place, 1)) {
        shop.put(PropKind::bench, foot, {toward.y, -toward.x}, {1.8, 0.55, 0.85}, {0x7a5c40});
    }
}

void add_barrier(const Fixture& fixture, Workshop& shop) {
    const bool is_hedge = fixture.kind == FixtureKind::hedge;
    const bool is_wall = fixture.kind == FixtureKind::wall;
    const Polyline line = subdivided(on_the_ground(fixture.points), is_wall ? 6 : 3);
    const dvec2 section(is_hedge  ? 0.8
                        : is_wall ? 0.35
                                  : 0.05,
                        fixture.height_m > 0 ? fixture.height_m : 1.3);
    for (std::size_t i = 1; i < line.size(); ++i) {
        const dvec2 middle = (line[i - 1] + line[i]) / 2.0;
        if (shop.survey.is_free(middle)) {
            shop.claim(middle, 2);
            shop.stretch(is_hedge  ? PropKind::hedge
                         : is_wall ? PropKind::box
                                   : PropKind::railing,
                         shop.on_ground(line[i - 1]), shop.on_ground(line[i]), section,
                         is_hedge  ? Srgb{0x4a6136}
                         : is_wall ? Srgb{0xa39c90}
                                   : Srgb{0x4c5256});
        }
    }
}

}  // namespace

void furnish_streets(Workshop& shop) {
    std::vector<BoxTree::Item> lamps;
    for (const Fixture& fixture : shop.site.streetscape.fixtures) {
        if (fixture.kind == FixtureKind::lamp || fixture.kind == FixtureKind::bench) {
            add_furniture(fixture, shop);
        } else if (fixture.kind >= FixtureKind::hedge && fixture.kind <= FixtureKind::wall) {
            add_barrier(fixture, shop);
        }
        if (fixture.kind == FixtureKind::lamp) {
            lamps.push_back({{fixture.points.front(), fixture.points.front()}});
        }
    }
    const BoxTree mapped(std::move(lamps));
    for (const Way& way : shop.site.streetscape.ways) {
        if (!is_lit(way)) {
            continue;
        }
        shop.years = way.years;
        double side = shop.dice_at(way.points.front()).chance(0.5) ? 1 : -1;
        for_each_station(way.points, lamp_spacing_m / 3, lamp_spacing_m, [&](const Station& station) {
            side = way.kind == WayKind::main_street ? -side : side;
            const dvec2 place = station.aside(side * (way.width_m / 2 + 0.5));
            if ((!way.piers.empty() || shop.survey.is_free(place)) &&
                !mapped.any_in(Box2{place, place}.grown(lamp_spacing_m / 2),
                               [](const BoxTree::Item&) { return true; })) {
                add_lamp(shop, {place, shop.z_by(station, place)}, -side * station.left(),
                         way.kind == WayKind::main_street ? 8.5 : 6);
            }
        });
    }
    shop.years = {};
}

}  // namespace sunfield
