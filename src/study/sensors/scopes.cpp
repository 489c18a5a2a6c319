#include "study/sensors/scopes.h"

#include <algorithm>

#include "geo/polygon_areas.h"
#include "study/district.h"
#include "study/shared_work.h"

namespace sunfield {
namespace {

double room_around_m(const Scene& scene) {
    return room_for_shadows_m(std::ranges::max(scene.buildings, {}, &SceneBuilding::top_m).top_m);
}

/// Returns strips that do not overlap, and that cover all the ground within `margin_m` of a building.
Footprint ground_around_buildings(const Site& site, double margin_m) {
    constexpr double block_m = 30;
    std::vector<std::array<int, 3>>
        runs;  // Each is a row of blocks, its first column, and the column after its last.
    for (const Building& building : site.buildings) {
        if (const Box2 box = bounds(building.footprint).grown(margin_m); !box.empty()) {
            const glm::ivec2 low = glm::floor(box.min / block_m);
            const glm::ivec2 end = glm::ceil(box.max / block_m);
            for (int row = low.y; row < end.y; ++row) {
                runs.push_back({row, low.x, end.x});
            }
        }
    }
    std::ranges::sort(runs);
    Footprint strips;
    for (std::size_t i = 0; i < runs.size();) {
        auto [row, first, end] = runs[i];
        for (; i < runs.size() && runs[i][0] == row && runs[i][1] <= end; ++i) {
            end = std::max(end, runs[i][2]);
        }
        strips.push_back(
            {ring_around({glm::dvec2(first, row) * block_m, glm::dvec2(end, row + 1) * block_m})});
    }
    return strips;
}

/// Tells whether the proposal's box can come between the sun and some part of another box.
class ShadowVolume {
public:
    ShadowVolume(const Box3& proposal, std::span<const SunSteps> days) : proposal_(proposal) {
        for (const SunSteps& day : days) {
            for (const Ray& ray : day.rays) {
                if (ray.direction.z > 0) {
                    suns_.emplace_back(ray.direction);
                }
            }
        }
        std::ranges::sort(suns_, {}, [](glm::dvec3 sun) { return sun.z; });
    }

    [[nodiscard]] bool meets(const Box3& target) const {
        // This box holds every vector from a point of the target to a point of the proposal (their Minkowski
        // difference). The margin allows for the slightly different sun of a far place.
        Box3 steps{proposal_.min - target.max, proposal_.max - target.min};
        steps = steps.grown(0.5 + 5e-4 * steps.distance(glm::dvec3(0)));
        const double steepest = std::sin(std::atan2(steps.max.z, plan(steps).distance({0, 0})));
        for (auto sun = suns_.begin(); sun != suns_.end() && sun->z <= steepest; ++sun) {
            const glm::dvec3 direction = *sun + 1e-12;
            const glm::dvec3 enters = glm::min(steps.min / direction, steps.max / direction);
            const glm::dvec3 leaves = glm::max(steps.min / direction, steps.max / direction);
            if (std::max({enters.x, enters.y, enters.z, 0.0}) <= std::min({leaves.x, leaves.y, leaves.z})) {
                return true;
            }
        }
        return false;
    }

private:
    Box3 proposal_;
    std::vector<glm::dvec3> suns_;  ///< The directions to the sun, lowest first.
};

Box3 box_of(const Building& building) {
    const Box2 extent = extent_of(building);
    Box3 box;
    for (std::size_t polygon = 0; polygon < building.footprint.size(); ++polygon) {
        const GroundContact contact = building.contact(polygon);
        const double foot_z = contact.ground_m - contact.drop_m;
        box.add(Box3{{extent.min, foot_z}, {extent.max, foot_z + contact.top_m}});
    }
    return box;
}

Box3 box_of(const OpenSpace& space, const Terrain& terrain) {
    constexpr int steps = 8;
    const Box2 extent = bounds(space.area);
    Box3 box;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x) {
            const glm::dvec2 place =
                extent.min + extent.size() * glm::dvec2(x, y) / static_cast<double>(steps);
            box.add(glm::dvec3(place, terrain.z(place)));
        }
    }
    return box.grown(1);
}

/// Returns the ground that is measured whether or not it lies in a named space. A shadow at sunrise has no
/// end, so each day's shadows are followed for 1.5 times the length of its shortest, within 6 to 60 heights
/// of the proposal.
Box2 ground_near(const Scene& scene, std::span<const SunSteps> days) {
    const Box3 proposal = proposal_bounds(scene);
    Box2 near =
        plan(proposal).grown(days.empty() ? 4 * proposal.size().z : std::max(0.3 * proposal.size().z, 20.0));
    for (const SunSteps& day : days) {
        double noon_z = 1e-3;
        std::ranges::for_each(day.rays,
                              [&](const Ray& ray) { noon_z = std::max<double>(noon_z, ray.direction.z); });
        const double noon_heights = std::sqrt(1 - noon_z * noon_z) / noon_z;
        near.add(shadow_reach(scene, day.rays, std::clamp(1.5 * noon_heights, 6.0, 60.0)).grown(5));
    }
    return near;
}

}  // namespace

Box2 extent_of(const Building& building) {
    Box2 box = bounds(building.footprint);
    if (building.shell && !box.empty()) {
        std::ranges::for_each(building.shell->points, [&](glm::dvec2 point) { box.add(point); });
    }
    return box;
}

double room_for_shadows_m(double tallest_m) {
    return std::clamp(1.5 * tallest_m, 20.0, 100.0);
}

bool is_mostly_empty(const Box2& box, double built_up_m2) {
    const double box_m2 = box.size().x * box.size().y;
    // Up to four square kilometres, the empty ground costs little and a map with no holes reads better.
    return box_m2 >= 4e6 && built_up_m2 < box_m2 / 4;
}

Box2 whole_site(const Scene& scene) {
    if (scene.tiles.empty()) {
        return plan(scene.everything().empty() ? Box3{glm::dvec3(-50), glm::dvec3(50)} : scene.everything());
    }
    return plan(scene.bounds).grown(room_around_m(scene));
}

Box3 proposal_bounds(const Scene& scene) {
    Box3 box;
    for (const Tile& tile : scene.tiles) {
        box.add(tile.is_proposed ? tile.bounds : Box3());
    }
    for (const Tile& tile : box.empty() ? std::span(scene.replaced_tiles) : std::span<const Tile>()) {
        box.add(tile.bounds);
    }
    if (!box.empty()) {
        box.min.z = std::min(box.min.z, scene.land.terrain.z(box.centre()));
    }
    return box;
}

Box2 shadow_reach(const Scene& scene, std::span<const Ray> suns, double most_heights) {
    const Box3 proposal = proposal_bounds(scene);
    if (proposal.empty()) {
        return {};
    }
    Box2 reach = plan(proposal);
    for (const Ray& sun : suns) {
        const glm::dvec3 direction = sun.direction;
        const double most_m =
            most_heights * proposal.size().z / std::max(glm::length(glm::dvec2(direction)), 1e-3);
        for (const glm::dvec3 corner : corners(proposal)) {
            double range_m = 0;
            while (direction.z > 0 && range_m < most_m &&
                   corner.z - range_m * direction.z > scene.land.terrain.z(corner - range_m * direction)) {
                range_m += proposal.size().z / 20;
            }
            reach.add(glm::dvec2(corner - range_m * direction));
        }
    }
    return reach;
}

Scope scope_of_site(const StudyContext& context, const Box2& box) {
    const Site& site = context.loaded.site;
    if (context.loaded.scene.tiles.empty() || !is_mostly_empty(box, 0)) {
        return {box};
    }
    Footprint ground = ground_around_buildings(site, room_around_m(context.loaded.scene));
    for (const OpenSpace& space : site.study_inputs.spaces) {
        const Footprint inside = intersection(space.area, {{ring_around(box)}});
        ground.insert(ground.end(), inside.begin(), inside.end());
    }
    return {.box = box, .ground = is_mostly_empty(box, area(ground)) ? ground : Footprint()};
}

Scope scope_of_district(const Site& site, const District& district) {
    const Scope& city = district.city->scope;
    Scope scope{.box = district.box(), .outline = city.outline, .ground = {{ring_around(district.box())}}};
    if (district.ground_margin_m) {
        scope.ground.clear();
        for (const Polygon& strip : ground_around_buildings(site, *district.ground_margin_m)) {
            if (const Box2 inside = bounds({strip}).overlap(district.box()); !inside.empty()) {
                scope.ground.push_back({ring_around(inside)});
            }
        }
    } else if (!city.outline.empty()) {
        scope.ground = intersection(city.outline, scope.ground);
    }
    for (const Building& building : site.buildings) {
        scope.buildings.push_back(district.owns(building));
        scope.box.add(scope.buildings.back() ? extent_of(building).grown(1) : Box2());
    }
    scope.box = scope.box.overlap(district.city->box());
    return scope;
}

Scope scope_of_proposal(const StudyContext& context, std::span<const SunSteps> days) {
    const Site& site = context.loaded.site;
    Box2 near;
    std::vector<ShadowVolume> shadows;
    for (const LoadedScene* own : sites_of(context)) {
        near.add(ground_near(own->scene, days));
        shadows.emplace_back(proposal_bounds(own->scene), days);
    }
    const auto is_shaded = [&](const Box3& box) {
        return std::ranges::any_of(shadows, [&](const ShadowVolume& shadow) { return shadow.meets(box); });
    };
    Scope scope{.box = near, .ground = {{ring_around(near)}}};

    std::vector<bool> groups(site.buildings.size());
    for (const Building& building : site.buildings) {
        if (const Box3 box = box_of(building);
            !box.empty() && (!near.overlap(plan(box)).empty() || is_shaded(box))) {
            groups[building.group_id] = true;
        }
    }
    for (const Building& building : site.buildings) {
        scope.buildings.push_back(groups[building.group_id]);
        scope.box.add(groups[building.group_id] ? extent_of(building).grown(1) : Box2());
    }
    for (const OpenSpace& space : site.study_inputs.spaces) {
        const Box2 box = bounds(space.area);
        scope.spaces.push_back(!near.grown(100).overlap(box).empty() ||
                               is_shaded(box_of(space, site.terrain)));
        if (scope.spaces.back() && near.distance(box.min) + near.distance(box.max) > 0) {
            scope.box.add(box);
            scope.ground.insert(scope.ground.end(), space.area.begin(), space.area.end());
        }
    }
    return scope;
}

}  // namespace sunfield
