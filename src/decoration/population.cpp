#include <algorithm>

#include "core/hull.h"
#include "decoration/streets.h"
#include "mesh/decks.h"

namespace sunfield {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr std::array<Srgb, 10> car_colors{{{0xe4e4e2},
                                           {0xe4e4e2},
                                           {0xb0b3b6},
                                           {0x84878c},
                                           {0x55585e},
                                           {0x26272b},
                                           {0x26272b},
                                           {0x2c4166},
                                           {0x8e2a26},
                                           {0x66788a}}};
constexpr std::array<Srgb, 8> coat_colors{
    {{0x2c3038}, {0x39496a}, {0xd9d6ce}, {0x8e3a32}, {0x6a6e5a}, {0xb09a78}, {0x5c84a4}, {0x4a4a4e}}};

constexpr double bay_m = 2.5;
constexpr double bay_depth_m = 5;

/// Tells whether a place is on a crossing, a track or another road than `own`, where no car stands.
bool is_in_the_way(const Workshop& shop, dvec2 place, const Way& own, double margin_m) {
    return shop.survey
        .nearest_way(place, margin_m,
                     [&](const Way& other) {
                         return &other != &own && other.piers.empty() == own.piers.empty() &&
                                other.kind != WayKind::path && other.kind != WayKind::mall;
                     })
        .has_value();
}

/// Returns the share of the ground around a place that blocks stand on, which stands for how busy it is.
double bustle_at(const Workshop& shop, dvec2 place) {
    constexpr int samples = 8;
    double sum = 0;
    for (int n = 0; n < samples; ++n) {
        const Building* building =
            shop.survey.building_at(place + dvec2(direction_at(137.5 * n, 0)) * (14.0 + 4 * n));
        sum += building == nullptr ? 0 : glm::smoothstep(6.0, 18.0, building->top_m);
    }
    return sum / samples;
}

/// Puts a car on a way, that far to the left of its middle, unless something is within `margin_m`.
void put_car(const Way& way, const Station& station, double left_m, bool is_onward, double margin_m,
             Workshop& shop) {
    const dvec2 place = station.aside(left_m);
    if (!is_in_the_way(shop, place, way, margin_m) && shop.survey.building_at(place) == nullptr) {
        park_car(shop, {place, shop.z_by(station, place)},
                 is_onward || way.is_oneway ? station.ahead : -station.ahead);
    }
}

void add_traffic(const Way& way, Workshop& shop) {
    const double density = shop.settings.decoration.cars;
    const double kerb_side = shop.style.drives_on_left ? 1 : -1;
    const bool has_parking = way.kind == WayKind::street && way.width_m > 4.9 && way.piers.empty();
    const int lanes = has_parking ? 0 : std::max(way.lanes, way.is_oneway || way.width_m < 5.5 ? 1 : 2);
    for_each_station(way.points, 3, 5.8, [&](const Station& station) {
        Random dice = shop.dice_at(station.place, 3);
        for (int lane = 0; lane < lanes; ++lane) {
            const double left_m = way.width_m * ((lane + 0.5) / lanes - 0.5);
            if (dice.chance(0.11 * density)) {
                put_car(way, station, left_m, left_m * kerb_side >= 0, 1, shop);
            }
        }
        const double parked = has_parking ? density * (0.14 + bustle_at(shop, station.place)) : 0;
        for (const double side : {kerb_side, -kerb_side}) {
            if (dice.chance(parked) && (side == kerb_side || way.width_m > 7)) {
                put_car(way, station, side * (way.width_m / 2 - 1.05), side == kerb_side, 2.5, shop);
            }
        }
    });
}

void add_walkers(const Way& way, Workshop& shop) {
    const double density = shop.settings.decoration.people * (way.kind == WayKind::mall ? 3 : 1);
    for_each_station(way.points, 2, 5, [&](const Station& station) {
        Random dice = shop.dice_at(station.place, 4);
        const double luck = dice.between(0, 1);
        if (luck > 0.4 * density || luck > density * (0.012 + 0.36 * bustle_at(shop, station.place))) {
            return;
        }
        const double side = dice.chance(0.5) ? 1 : -1;
        const double left_m = way.has_pavements
                                  ? side * (way.width_m / 2 + dice.between(0.7, pavement_m - 0.3))
                                  : dice.between(-0.35, 0.35) * way.width_m;
        const dvec2 ahead = dice.chance(0.5) ? station.ahead : -station.ahead;
        for (int n = dice.chance(0.3) ? 1 : 0; n >= 0; --n) {
            const dvec2 place = station.aside(left_m + 0.55 * n * side);
            const double height_m = dice.between(1.58, 1.86);
            if (!way.piers.empty() || shop.survey.is_free(place)) {
                shop.put(PropKind::person, {place, shop.z_by(station, place)}, ahead,
                         dvec3(0.36, 0.29, 1) * height_m, pick(coat_colors, dice));
            }
        }
    });
}

void add_bay(dvec2 place, dvec2 ahead, bool is_painted, Workshop& shop) {
    if (!shop.survey.is_free(place + 1.7 * ahead) || !shop.survey.is_free(place - 1.7 * ahead)) {
        return;
    }
    if (is_painted && shop.holds(place)) {
        shop.ribbons.push_back({.points = {shop.on_ground(place - ahead * (bay_depth_m / 2)),
                                           shop.on_ground(place + ahead * (bay_depth_m / 2))},
                                .width_m = bay_m,
                                .marking = Marking::bays});
    }
    if (Random dice = shop.dice_at(place, 5); dice.chance(0.55 * shop.settings.decoration.cars)) {
        park_car(shop, shop.on_ground(place), dice.chance(0.5) ? ahead : -ahead);
    }
}

/// Lays out rows of bays in a car park: two back to back, and then an aisle.
void fill_car_park(const Fixture& park, Workshop& shop) {
    const Footprint area{{park.points}};
    if (park.points.size() < 4 || park.points.size() > 200) {
        return;
    }
    const TurnedBox box = tightest_box(park.points);
    const bool is_one_row = box.half.y < bay_depth_m;
    const bool is_at_kerb = box.half.y < 1.8;
    const dvec2 ahead = is_at_kerb ? box.along : box.across();
    const double pitch_m = is_at_kerb ? 5.8 : bay_m;
    const int bays = std::min(static_cast<int>(2 * box.half.x / pitch_m), 400);
    for (int row = 0; row < (is_one_row ? 1 : 200); ++row) {
        const double across_m =
            is_one_row ? 0 : (row + 0.5) * bay_depth_m + 6 * ((row + 1) >> 1) - box.half.y;
        if (across_m > box.half.y - 2 && !is_one_row) {
            break;
        }
        for (int bay = 0; bay < bays; ++bay) {
            const dvec2 place =
                box.centre + box.along * ((bay + 0.5 - bays / 2.0) * pitch_m) + box.across() * across_m;
            if (contains(area, place)) {
                add_bay(place, ahead, !is_at_kerb, shop);
            }
        }
    }
}

}  // namespace

void park_car(Workshop& shop, dvec3 foot, dvec2 ahead) {
    if (!shop.claim(foot, 1)) {
        return;
    }
    Random dice = shop.dice_at(foot, 6);
    const Terrain& terrain = shop.site.terrain;
    const double slope = (terrain.z(dvec2(foot) + ahead) - terrain.z(dvec2(foot) - ahead)) / 2;
    if (dice.chance(0.08)) {
        shop.put(PropKind::van, foot, ahead, {5.1, 1.95, 2.1}, car_colors.front(), Prop::no_owner, slope);
    } else {
        const dvec3 size{dice.between(3.9, 4.7), 1.8, dice.between(1.4, 1.62)};
        shop.put(PropKind::car, foot, ahead, size, pick(car_colors, dice), Prop::no_owner, slope);
    }
}

void populate(Workshop& shop) {
    for (const Fixture& fixture : shop.site.streetscape.fixtures) {
        if (fixture.kind == FixtureKind::car_park) {
            fill_car_park(fixture, shop);
        }
    }
    for (const Way& way : shop.site.streetscape.ways) {
        shop.years = way.years;
        if (way.is_road() && way.kind != WayKind::lane && way.width_m < 17) {
            add_traffic(way, shop);
        }
        if (way.has_pavements || way.kind == WayKind::mall || way.kind == WayKind::path) {
            add_walkers(way, shop);
        }
    }
    shop.years = {};
}

}  // namespace sunfield
