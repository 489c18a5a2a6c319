#include "scene/obstructions.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

void hide(std::bitset<90>& column, double from_deg, double to_deg) {
    for (long degree = std::max(std::lround(from_deg), 0L); degree < std::min(std::lround(to_deg), 90L);
         ++degree) {
        column.set(degree);
    }
}

/// Marks the sky that a triangle hides, by cutting it with the vertical plane of each azimuth that it may
/// reach.
void add_triangle(const std::array<glm::dvec3, 3>& corners, Obstructions::Mask& mask) {
    const double first = azimuth_of(corners[0]);
    const double second = std::remainder(azimuth_of(corners[1]) - first, 360);
    const double third = std::remainder(azimuth_of(corners[2]) - first, 360);
    const bool is_around = std::abs(second - third) > 180;
    const auto from =
        static_cast<int>(std::ceil(first + (is_around ? -180 : std::min({0.0, second, third})) - 0.5));
    for (int azimuth = from; azimuth + 0.5 <= first + (is_around ? 180 : std::max({0.0, second, third}));
         ++azimuth) {
        const glm::dvec2 ahead = direction_at(azimuth + 0.5, 0);
        Box<glm::dvec1> altitudes;
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::dvec3 a = corners.at(i);
            const glm::dvec3 b = corners.at((i + 1) % 3);
            const double side_a = cross(ahead, a);
            const double side_b = cross(ahead, b);
            if ((side_a < 0) != (side_b < 0)) {
                const glm::dvec3 cut = glm::mix(a, b, side_a / (side_a - side_b));
                altitudes.add(glm::dvec1(glm::degrees(std::atan2(cut.z, glm::dot(glm::dvec2(cut), ahead)))));
            }
        }
        if (!altitudes.empty() && altitudes.size().x < 180) {
            hide(mask.at((azimuth + 720) % 360), altitudes.min.x, altitudes.max.x);
        }
    }
}

void add_crown(const PlantedTree& tree, glm::dvec3 point, Obstructions::Mask& mask) {
    const glm::dvec3 to_centre = tree.crown_centre() - point;
    const glm::dvec3 radii = tree.crown_radii();
    const double range_m = glm::length(glm::dvec2(to_centre));
    const double half_deg = range_m > radii.x ? glm::degrees(std::asin(radii.x / range_m)) : 180;
    const glm::dvec3 centre = to_centre / radii;
    for (auto azimuth = static_cast<int>(std::floor(azimuth_of(to_centre) - half_deg));
         azimuth < azimuth_of(to_centre) + half_deg; ++azimuth) {
        for (int altitude = 0;
             altitude < glm::degrees(std::atan2(to_centre.z + radii.z, std::max(range_m - radii.x, 0.0))) &&
             altitude < 90;
             ++altitude) {
            const glm::dvec3 direction = glm::normalize(direction_at(azimuth + 0.5, altitude + 0.5) / radii);
            if (glm::distance(centre, direction * std::max(glm::dot(centre, direction), 0.0)) < 1) {
                mask.at((azimuth + 720) % 360).set(altitude);
            }
        }
    }
}

void add_ground(const Terrain& terrain, glm::dvec3 point, glm::dvec3 normal, Obstructions::Mask& mask) {
    for (int azimuth = 0; azimuth < 360; ++azimuth) {
        const glm::dvec2 ahead = direction_at(azimuth + 0.5, 0);
        double slope = 0;
        for (int step = 0; terrain.has_relief && step < 400; ++step) {
            const double range_m = 2 * std::pow(1.03, step);
            const glm::dvec2 place = glm::dvec2(point) + ahead * range_m;
            slope = terrain.known.distance(place) > 0
                        ? slope
                        : std::max(slope, (terrain.z(place) - point.z) / range_m);
        }
        hide(mask.at(azimuth), 0, glm::degrees(std::atan(slope)));
        for (int altitude = 0; altitude < 90; ++altitude) {
            if (glm::dot(direction_at(azimuth + 0.5, altitude + 0.5), normal) <= 0) {
                mask.at(azimuth).set(altitude);
            }
        }
    }
}

/// Returns whether any of the box rises about half a degree or more above the horizon, as seen from the
/// point.
bool rises_over(const Box3& box, glm::dvec3 point) {
    return box.max.z - point.z > 0.008 * plan(box).distance(point);
}

}  // namespace

Obstructions obstructions_from(const Scene& scene, glm::dvec3 point, glm::dvec3 normal) {
    Obstructions found;
    point += 0.05 * normal;
    add_ground(scene.land.terrain, point, normal, found.solid);
    for (const Tile& tile : scene.tiles) {
        for (std::size_t i = 0; i < (rises_over(tile.bounds, point) ? tile.exposed_indices : 0); i += 3) {
            const std::array corners{tile.position(i) - point, tile.position(i + 1) - point,
                                     tile.position(i + 2) - point};
            if (std::max({corners[0].z, corners[1].z, corners[2].z}) > 0) {
                add_triangle(corners, tile.is_proposed ? found.proposed : found.solid);
            }
        }
    }
    for (const Grove& grove : scene.groves) {
        for (const PlantedTree& tree : grove.trees) {
            if (rises_over(tree.bounds(), point)) {
                add_crown(tree, point, found.trees);
            }
        }
    }
    return found;
}

}  // namespace sunfield
