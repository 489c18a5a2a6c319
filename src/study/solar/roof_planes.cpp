#include "study/solar/roof_planes.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "geo/polygon_areas.h"
#include "study/sensors/groups.h"
#include "study/sensors/open_roofs.h"

namespace sunfield {
namespace {

constexpr double same_tilt = 0.995;
constexpr double same_level_m = 0.2;

struct Cluster {
    RoofPiece first;  ///< The largest piece, which stands for the plane.
    RoofPlane plane;
};

std::vector<Cluster> clusters_of(std::vector<RoofPiece> pieces) {
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const RoofPiece& piece) { return signed_area(piece.plan); });
    std::vector<Cluster> clusters;
    for (const RoofPiece& piece : pieces) {
        const glm::dvec2 middle = centroid({{piece.plan}});
        auto same = std::ranges::find_if(clusters, [&](const Cluster& cluster) {
            return glm::dot(cluster.first.normal, piece.normal) > same_tilt &&
                   std::abs(cluster.first.z_at(middle) - piece.z_at(middle)) * piece.normal.z < same_level_m;
        });
        if (same == clusters.end()) {
            same = clusters.insert(same, {piece, {.normal = glm::dvec3(0)}});
        }
        same->plane.normal += piece.normal * (signed_area(piece.plan) / piece.normal.z);
        same->plane.outline.push_back({piece.plan});
    }
    return clusters;
}

std::vector<RoofPlane> planes_of(std::size_t building, std::vector<RoofPiece> pieces, const Sensors& sensors,
                                 std::span<const std::uint32_t> own) {
    std::vector<Cluster> clusters = clusters_of(std::move(pieces));
    if (clusters.empty()) {
        return {};
    }
    for (const std::uint32_t i : own) {
        const auto misfit = [&](const Cluster& cluster) {
            const glm::dvec3 place = glm::dvec3(sensors[i].place) - glm::dvec3(0, 0, standoff_m);
            return std::abs(glm::dot(place - cluster.first.point, cluster.first.normal)) / same_level_m +
                   (1 - glm::dot(glm::dvec3(sensors[i].normal), cluster.first.normal)) / (1 - same_tilt);
        };
        std::ranges::min_element(clusters, {}, misfit)->plane.sensors.push_back(i);
    }
    std::vector<RoofPlane> planes;
    for (Cluster& cluster : clusters) {
        if (!cluster.plane.sensors.empty()) {
            cluster.plane.building = building;
            cluster.plane.normal = glm::normalize(cluster.plane.normal);
            cluster.plane.outline = united(cluster.plane.outline);
            planes.push_back(std::move(cluster.plane));
        }
    }
    std::ranges::stable_sort(planes, std::greater(), [&](const RoofPlane& plane) {
        return std::round(10 * area_of(sensors, plane.sensors));
    });
    return planes;
}

}  // namespace

std::vector<RoofPlane> find_roof_planes(const Scene& scene, const Sensors& sensors) {
    SensorGroups by_building;
    for (std::uint32_t i = 0; i < sensors.size(); ++i) {
        if (sensors[i].surface == Surface::roof) {
            by_building[sensors[i].building].push_back(i);
        }
    }
    if (by_building.empty()) {
        return {};
    }
    const OpenRoofs roofs(scene, Scenario::after);
    std::multimap<std::size_t, std::size_t> solids;
    for (std::size_t i = 0; i < roofs.solids().size(); ++i) {
        solids.emplace(roofs.solids()[i].building, i);
    }
    const std::vector<SensorGroups::value_type> groups(by_building.begin(), by_building.end());
    std::vector<std::vector<RoofPlane>> found(groups.size());
    tbb::parallel_for(std::size_t{0}, groups.size(), [&](std::size_t i) {
        std::vector<RoofPiece> pieces;
        for (auto [solid, end] = solids.equal_range(groups[i].first); solid != end; ++solid) {
            std::ranges::move(roofs.pieces_of(solid->second), std::back_inserter(pieces));
        }
        std::erase_if(pieces, [](const RoofPiece& piece) { return signed_area(piece.plan) < 1e-8; });
        found[i] = planes_of(groups[i].first, std::move(pieces), sensors, groups[i].second);
    });
    std::vector<RoofPlane> all;
    for (std::vector<RoofPlane>& some : found) {
        std::ranges::move(some, std::back_inserter(all));
    }
    return all;
}

}  // namespace sunfield
