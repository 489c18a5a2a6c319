#include <algorithm>

#include "decoration/streets.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double quay_step_m = 6;

/// Smaller water is a pond or a pool, and has no quay.
constexpr double least_harbour_m2 = 20'000;

constexpr std::array<Srgb, 4> hull_colors{{{0xf0f0ec}, {0xf0f0ec}, {0xe6e2d6}, {0x26344e}}};

/// Moors a boat with its stern to an edge, if the water has room for it.
void moor(Workshop& shop, dvec2 stern, dvec2 out, double length_m) {
    Random dice = shop.dice_at(stern, 7);
    const dvec2 middle = stern + out * (0.8 + length_m / 2);
    const dvec2 beam = dvec2(-out.y, out.x) * (0.17 * length_m);
    const auto is_water = [&](dvec2 place) { return shop.survey.is_water(place); };
    if (dice.chance(0.75 * shop.settings.decoration.cars) &&
        std::ranges::all_of(
            std::array{stern + out, middle + beam, middle - beam, middle + out * (1.1 * length_m)},
            is_water) &&
        shop.claim(middle, 0.2 * length_m)) {
        const bool has_mast = length_m < 14 && dice.chance(0.45);
        shop.put(has_mast ? PropKind::yacht : PropKind::boat, shop.on_ground(middle), out,
                 glm::dvec3(1, 0.3, has_mast ? 1.2 : 0.27) * length_m, pick(hull_colors, dice, 0.04));
    }
}

void line_jetty(const Fixture& jetty, Workshop& shop) {
    const bool is_area = jetty.points.front() == jetty.points.back();
    const Polyline line = on_the_ground(jetty.points);
    const double length_m =
        shop.dice_at(jetty.points.front(), 8).between(7.5, 10 + std::min(length_of(line) / 25, 9.0));
    for_each_station(line, 3, 0.36 * length_m + 0.4, [&](const Station& station) {
        for (const double side : {-1.0, 1.0}) {
            moor(shop, station.aside(is_area ? 0 : 1.5 * side), station.left() * side,
                 length_m * shop.dice_at(station.place).between(0.75, 1.05));
        }
    });
}

/// A shore is a quay if it is paved, or unmapped, and a way or a building lies just behind it.
bool is_quay(const Workshop& shop, dvec2 place, dvec2 inland) {
    const CoverKind kind = shop.survey.cover_at(place + inland).value_or(CoverKind::paving);
    if ((kind != CoverKind::paving && kind != CoverKind::road) || !shop.survey.is_water(place - inland) ||
        shop.site.cover.mapped.grown(-2).distance(place) > 0) {
        return false;
    }
    // A narrow spit with water behind it is a breakwater.
    return shop.survey.is_water(place + 25.0 * inland) ||
           shop.survey.building_at(place + 12.0 * inland) != nullptr ||
           shop.survey.nearest_way(place + 6.0 * inland, 12, [](const Way& way) { return !way.is_bridge; });
}

void line_shore(Ring ring, Workshop& shop) {
    ring.push_back(ring.front());
    const Polyline shore = subdivided(on_the_ground(ring), quay_step_m);
    for (std::size_t i = 1; i < shore.size(); ++i) {
        const dvec2 from = shore[i - 1];
        const dvec2 to = shore[i];
        const dvec2 inland = glm::normalize(dvec2(to.y - from.y, from.x - to.x));
        if (is_quay(shop, (from + to) / 2.0, inland)) {
            shop.undercoat.push_back({CoverKind::paving, {}, {from, to}, 36});
            shop.stretch(PropKind::box, shop.on_ground(from), shop.on_ground(to), {0.7, 0.55}, {0x9a958c});
        }
    }
}

}  // namespace

void build_waterfront(Workshop& shop) {
    for (const CoverShape& shape : shop.site.cover.shapes) {
        if (shape.kind == CoverKind::water && !shape.area.empty() && area(shape) > least_harbour_m2) {
            std::ranges::for_each(shape.area, [&](const Ring& ring) { line_shore(ring, shop); });
        }
    }
    for (const Fixture& fixture : shop.site.streetscape.fixtures) {
        if (fixture.kind == FixtureKind::jetty) {
            line_jetty(fixture, shop);
        }
    }
}

}  // namespace sunfield
