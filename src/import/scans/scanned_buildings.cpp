#include "import/scans/scanned_buildings.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/disjoint_sets.h"
#include "geo/box_tree.h"
#include "geo/repair.h"
#include "import/scans/roof_planes.h"
#include "import/scans/shared_outlines.h"

namespace sunfield {
namespace {

constexpr double least_plane_m2 = 5;
constexpr double least_building_m2 = 6;
constexpr double lowest_roof_m = 1;

void add_prism(const Polygon& outline, const FittedPlane& plane, double ground_m, Shell& shell) {
    Shell::Face roof{{}, Shell::Surface::roof};
    Shell::Face floor{{}, Shell::Surface::ground};
    for (const Ring& ring : outline) {
        const auto first = static_cast<std::uint32_t>(shell.points.size());
        const auto count = static_cast<std::uint32_t>(ring.size());
        roof.rings.emplace_back();
        floor.rings.emplace_back();
        for (std::uint32_t i = 0; i < count; ++i) {
            // An outline reaches a little beyond the cells that its plane was fitted to.
            const double top_m = std::clamp(plane.at(ring[i]), plane.low - 1, plane.high + 0.5);
            shell.points.emplace_back(ring[i], 0);
            shell.points.emplace_back(ring[i], std::max(top_m - ground_m, lowest_roof_m));
            const std::uint32_t own = first + 2 * i;
            const std::uint32_t next = first + 2 * ((i + 1) % count);
            shell.faces.push_back({{{own, next, next + 1, own + 1}}, Shell::Surface::wall});
            roof.rings.back().push_back(own + 1);
            floor.rings.back().push_back(first + 2 * (count - 1 - i));
        }
    }
    shell.faces.push_back(std::move(roof));
    shell.faces.push_back(std::move(floor));
}

/// Returns the building of some planes. It has no footprint if they are too small for one.
Building building_of(const std::vector<std::uint32_t>& members, const PlanarRoofs& roofs,
                     std::span<Footprint> outlines, const Scan& scan) {
    Building building;
    double ground_m = std::numeric_limits<double>::infinity();
    for (const std::uint32_t plane : members) {
        repair(outlines[plane]);
        building.footprint.insert(building.footprint.end(), outlines[plane].begin(), outlines[plane].end());
        for_each_point(outlines[plane], [&](glm::dvec2 point) {
            ground_m = std::min(ground_m, scan.filled_ground.at(point));
        });
    }
    if (area(building.footprint) < least_building_m2) {
        return {};
    }
    repair(building.footprint);
    building.shell = std::make_shared<Shell>();
    Shell& shell = *building.shell;
    for (const std::uint32_t plane : members) {
        for (const Polygon& outline : outlines[plane]) {
            add_prism(outline, roofs.planes[plane], ground_m, shell);
        }
    }
    shell.is_survey = true;
    shell.elevation_m = scan.fits_terrain ? std::optional(ground_m) : std::nullopt;
    std::ranges::for_each(shell.points,
                          [&](glm::dvec3 point) { building.top_m = std::max(building.top_m, point.z); });
    building.height_basis = HeightBasis::surface;
    return building;
}

/// Returns the height of a building's roof over a place, if it has one there.
std::optional<double> roof_over(const Shell& shell, glm::dvec2 place) {
    for (const Shell::Face& face : shell.faces) {
        if (face.surface != Shell::Surface::roof) {
            continue;
        }
        Polygon outline;
        for (const std::vector<std::uint32_t>& corners : face.rings) {
            std::ranges::transform(corners, outline.emplace_back(corners.size()).begin(),
                                   [&](std::uint32_t i) { return glm::dvec2(shell.points[i]); });
        }
        const std::vector<std::uint32_t>& ring = face.rings.front();
        const glm::dvec3 first = shell.points[ring[0]];
        glm::dvec3 normal(0);
        for (std::size_t i = 2; i < ring.size(); ++i) {
            normal += glm::cross(shell.points[ring[i - 1]] - first, shell.points[ring[i]] - first);
        }
        if (contains({outline}, place)) {
            // A roof whose corners were held within its cells' range is not quite flat, so the highest
            // counts.
            double top_m = 0;
            for (const std::uint32_t i : ring) {
                top_m = std::max(
                    top_m, shell.points[i].z -
                               glm::dot(glm::dvec2(normal), place - glm::dvec2(shell.points[i])) / normal.z);
            }
            return top_m;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Building> buildings_of(const Scan& scan) {
    if (scan.roofs.values.empty()) {
        return {};
    }
    PlanarRoofs roofs = find_planes(scan.roofs, least_plane_m2);
    absorb_rough_cells(scan.roofs, roofs);
    const Grid<std::int32_t>& labels = roofs.labels;
    DisjointSets touching(roofs.planes.size());
    for_each_cell(labels, [&](glm::ivec2 cell) {
        for (const glm::ivec2 step : std::span(side_steps).first(2)) {
            if (labels[cell] > 0 && labels.holds(cell + step) && labels[cell + step] > 0) {
                touching.join(labels[cell] - 1, labels[cell + step] - 1);
            }
        }
    });
    std::vector<Footprint> outlines(roofs.planes.size());
    for (auto& [label, outline] : shared_outlines(labels)) {
        outlines[label - 1].push_back(std::move(outline));
    }
    const std::vector<std::vector<std::uint32_t>> groups = touching.sets();
    std::vector<Building> buildings(groups.size());
    tbb::parallel_for(std::size_t{0}, groups.size(),
                      [&](std::size_t i) { buildings[i] = building_of(groups[i], roofs, outlines, scan); });
    std::erase_if(buildings, [](const Building& building) { return building.footprint.empty(); });
    return buildings;
}

std::size_t lift_onto_roofs(std::span<const Building> buildings, std::vector<SensorPoint>& points) {
    std::vector<BoxTree::Item> boxes;
    for (const Building& building : buildings) {
        boxes.push_back({bounds(building.footprint), boxes.size()});
    }
    const BoxTree tree(std::move(boxes));
    std::size_t lifted = 0;
    for (SensorPoint& point : points) {
        tree.for_each_in({point.place, point.place}, [&](std::size_t i) {
            const Shell& shell = *buildings[i].shell;
            const std::optional<double> roof_m =
                point.level_m || point.normal.z < 0.5 ? std::nullopt : roof_over(shell, point.place);
            if (roof_m && shell.elevation_m && point.height_m.value_or(0) < *roof_m) {
                point.level_m = *shell.elevation_m + *roof_m + std::max(point.height_m.value_or(0), 0.02);
                ++lifted;
            }
        });
    }
    return lifted;
}

}  // namespace sunfield
