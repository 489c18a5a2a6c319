#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "examples/examples.h"

namespace sunfield::examples {
namespace {

constexpr dvec2 lake_centre(120, -265);

/// A line around the lake, `margin` metres from its shore.
dvec2 shore(double azimuth_deg, double margin) {
    const dvec2 direction = direction_at(azimuth_deg, 0);
    const dvec2 oval = dvec2(glm::dot(direction, {0.87, 0.5}) / 175, glm::dot(direction, {-0.5, 0.87}) / 105);
    return lake_centre +
           direction * ((1 + 0.2 * billows(direction * 1.3 + 9.0, 2)) / glm::length(oval) + margin);
}

Ring around_lake(double margin) {
    Ring ring;
    for (int degrees = 360; degrees > 0; degrees -= 3) {
        ring.push_back(shore(degrees, margin));
    }
    return ring;
}

double from_shore(dvec2 place) {
    const dvec2 direction = place - lake_centre;
    return glm::length(direction) -
           glm::distance(shore(glm::degrees(std::atan2(direction.x, direction.y)), 0), lake_centre);
}

}  // namespace

void Map::cover(const Ring& ring, const char* kind) {
    land.add_area(ring, fmt::format(R"("kind":"{}")", kind));
}

void Map::plant(dvec2 place, double height_m, bool is_conifer) {
    trees.add_point(place, fmt::format(R"("height":{:.1f},"crown":{:.1f},"leaf_type":"{}")", height_m,
                                       height_m * (is_conifer ? 0.42 : 0.78),
                                       is_conifer ? "needleleaved" : "broadleaved"));
}

double billows(dvec2 place, int octaves, int period) {
    double sum = 0;
    for (double weight = 0.7; octaves > 0; --octaves, weight /= 2, place *= 2, period *= 2) {
        const dvec2 share = glm::smoothstep(0.0, 1.0, glm::fract(place));
        const auto corner = [&](dvec2 offset) {
            const glm::uvec2 cell = glm::mod(glm::floor(place) + offset, static_cast<double>(period));
            return Random(cell.x + (std::uint64_t{cell.y} << 24U) + (std::uint64_t{1} << 48U) * octaves)
                .between(-1, 1);
        };
        sum += weight * glm::mix(glm::mix(corner({0, 0}), corner({1, 0}), share.x),
                                 glm::mix(corner({0, 1}), corner({1, 1}), share.x), share.y);
    }
    return sum;
}

bool is_park(dvec2 place) {
    return from_shore(place) < 32;
}

double elevation(dvec2 place) {
    const auto hill = [&](dvec2 top, double radius_m) {
        return std::exp(-std::pow(glm::distance(place, top) / radius_m, 2));
    };
    const double hills =
        150 * hill({-650, 760}, 430) + 95 * hill({150, 1150}, 420) + 70 * hill({-1150, 150}, 450);
    const double ranges = glm::smoothstep(1200.0, 6000.0, glm::length(place)) * 640 *
                          std::pow(0.95 - std::abs(billows(place / 2600.0 + 3.0, 1)), 2);
    const double rough = 1 + 0.35 * billows(place / 520.0, 5);
    return 420 + glm::smoothstep(10.0, 260.0, from_shore(place)) * (4 + (hills + ranges) * rough);
}

void build_country(Map& map) {
    Random random(3);
    map.cover(disc({}, 2300, 24), "meadow");
    map.cover(around_lake(105), "lawn");
    map.cover(around_lake(1.5), "sand");
    map.cover(around_lake(0), "water");
    Ring path = around_lake(16);
    path.push_back(path.front());
    map.land.add_line(path, R"("kind":"sand","width":3)");
    for (int i = 0; i < 260; ++i) {
        const double azimuth = random.between(0, 360);
        const dvec2 place =
            shore(azimuth, random.chance(0.25) ? random.between(6, 11) : random.between(21, 31));
        if (billows(place / 45.0, 1) > -0.05) {
            map.plant(place, random.between(10, 21), random.chance(0.15));
        }
    }
    for (int i = 0; i < 70; ++i) {
        const double range_m = random.between(860, 1900);
        const dvec2 centre = dvec2(direction_at(random.between(-110, 50), 0)) * range_m;
        const double radius_m = random.between(50, 150);
        Ring wood = disc(centre, radius_m, 40);
        for (dvec2& point : wood) {
            point = glm::mix(centre, point, 1 + 0.55 * billows(point / 130.0, 2));
        }
        map.cover(wood, "wood");
    }
}

}  // namespace sunfield::examples
