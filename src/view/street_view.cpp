#include "view/street_view.h"

#include <algorithm>
#include <cmath>

#include "core/cells.h"
#include "view/landmarks.h"

namespace sunfield {
namespace {

constexpr double standing_eye_m = 1.7;
constexpr double lawn_eye_m = 0.5;
constexpr double elbow_room_m = 4;
constexpr int rays = 72;
constexpr double degrees_per_ray = 360.0 / rays;

/// The surroundings of the candidate viewpoints, as grids of the same cells.
struct Plan {
    Grid<float> tops;  ///< The z of the tops of buildings and trees, or `no_roof` over open ground.
    Grid<float> ground;
    Grid<CoverCell> cover;  ///< The land cover, which is empty if the site has none.
    Grid<float> roofs{};    ///< The tops of the buildings alone.
    bool has_roads = false;

    [[nodiscard]] bool is_street(glm::ivec2 cell) const {
        return has_roads ? is(CoverKind::road, cell) : roofs.holds(cell) && roofs[cell] == no_roof;
    }

    [[nodiscard]] bool is(CoverKind kind, glm::ivec2 cell) const {
        return cover.holds(cell) && cover[cell].at(static_cast<std::size_t>(kind)) > 128;
    }
};

Plan plan_around(const Scene& scene, const Box2& box, double cell_m) {
    Plan plan{roof_heights(scene, box, cell_m), {box, cell_m, 0}, {}};
    plan.roofs = plan.tops;
    for_each_cell(plan.ground, [&](glm::ivec2 cell) {
        plan.ground[cell] = static_cast<float>(scene.land.terrain.z(plan.ground.centre_of(cell)));
    });
    for (const Grove& grove : scene.groves) {
        for (const PlantedTree& planted : grove.trees) {
            const glm::ivec2 low =
                glm::max(plan.tops.cell_at(planted.tree.place - 0.35 * planted.tree.crown_m), 0);
            const glm::ivec2 high = glm::min(
                plan.tops.cell_at(planted.tree.place + 0.35 * planted.tree.crown_m), plan.tops.size - 1);
            for (glm::ivec2 cell = low; cell.y <= high.y; ++cell.y) {
                for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
                    plan.tops[cell] =
                        std::max(plan.tops[cell], planted.foot_z + 0.9F * planted.tree.height_m);
                }
            }
        }
    }
    if (scene.land.has_cover()) {
        // Tracks and drives are narrower than any street.
        Cover cover = scene.land.cover;
        std::erase_if(cover.shapes, [](const CoverShape& shape) {
            return shape.kind == CoverKind::road && shape.area.empty() && shape.width_m < 3.6;
        });
        plan.has_roads = std::ranges::count(cover.shapes, CoverKind::road, &CoverShape::kind) > 0;
        plan.cover = paint_cover(cover, box, cell_m);
    }
    return plan;
}

struct Sight {
    double open_m = 0;         ///< The distance to the first building or tree, or to the skyline.
    double skyline_slope = 0;  ///< The tangent of the skyline's altitude.
    double lawn_m = 0;         ///< The distance at which the lawn underfoot ends.
    double road_m = 0;         ///< The same for the road, or for any open ground if no roads are mapped.
    bool is_building = false;  ///< Whether what ends the open view is a building.
};
using Outlook = std::array<Sight, rays>;

Sight look(const Plan& plan, glm::dvec3 eye, glm::dvec2 heading) {
    Sight sight;
    bool open = true;
    bool on_lawn = true;
    bool on_road = true;
    for (double range = 0;; range += plan.tops.cell_m + range / 30) {
        const glm::ivec2 cell = plan.tops.cell_at(glm::dvec2(eye) + heading * range);
        if (!plan.tops.holds(cell)) {
            return sight;
        }
        const double slope = (std::max(plan.tops[cell], plan.ground[cell]) - eye.z) / std::max(range, 1.0);
        sight.open_m = open && slope >= sight.skyline_slope ? range : sight.open_m;
        sight.skyline_slope = std::max(sight.skyline_slope, slope);
        sight.is_building = sight.is_building || (open && plan.roofs[cell] > no_roof);
        open = open && plan.tops[cell] == no_roof;
        on_road = on_road && plan.is_street(cell);
        sight.road_m = on_road ? range : sight.road_m;
        on_lawn = on_lawn && plan.is(CoverKind::lawn, cell);
        sight.lawn_m = on_lawn ? range : sight.lawn_m;
    }
}

/// Returns what is seen in every direction, or nothing if the eye is inside a building or too close to one.
std::optional<Outlook> look_around(const Plan& plan, glm::dvec3 eye) {
    Outlook outlook;
    for (int ray = 0; ray < rays; ++ray) {
        const Sight sight = look(plan, eye, direction_at(ray * degrees_per_ray, 0));
        if (sight.skyline_slope > 0 && sight.open_m < elbow_room_m) {
            return std::nullopt;
        }
        outlook.at(ray) = sight;
    }
    return outlook;
}

/// Scores the view along the ray `ahead`. The best is a long view over grass to a broken skyline that climbs
/// most of the way up the picture, with no wall in the viewer's face.
double appeal(const Outlook& outlook, int ahead, int half_width, double top_slope) {
    double sum = 0;
    for (int offset = -half_width; offset <= half_width; ++offset) {
        const Sight& sight = outlook.at((ahead + offset + rays) % rays);
        const Sight& next = outlook.at((ahead + offset + 1 + rays) % rays);
        const double centrality = 1 - std::abs(offset) / (half_width + 1.0);
        const double height = sight.skyline_slope / top_slope;
        const double filled =
            std::min(height / 0.6, 1.0) - 3 * centrality * std::clamp(height - 0.9, 0.0, 0.5);
        const double depth = sight.skyline_slope > 0 ? glm::smoothstep(0.0, 160.0, sight.open_m) : 0;
        const double step =
            height < 1 ? std::min(std::abs(next.skyline_slope - sight.skyline_slope) / top_slope, 0.2) : 0;
        sum += filled * (0.25 + depth) + 0.6 * depth * centrality + 2.5 * step +
               std::min(sight.lawn_m / 20, 1.0);
    }
    return sum;
}

/// Scores the view along a street. The best runs far between tall fronts to something that stands up at its
/// end.
double street_appeal(const Outlook& outlook, int ahead, double top_slope) {
    const auto at = [&](int offset) -> const Sight& { return outlook.at((ahead + offset + rays) % rays); };
    const auto front = [&](int side) {
        double sum = 0;
        for (const int offset : {3, 5, 7, 9}) {
            const Sight& sight = at(side * offset);
            sum += sight.is_building * glm::smoothstep(0.1, 0.5, sight.skyline_slope) *
                   glm::smoothstep(5.0, 12.0, sight.open_m);
        }
        return sum / 4;
    };
    const Sight& end = at(0);
    const double depth = glm::smoothstep(25.0, 130.0, end.open_m);
    const double landmark =
        glm::smoothstep(0.02, 0.25, end.skyline_slope) * (end.skyline_slope < top_slope ? 1 : 0.3);
    return depth * (0.3 + landmark) * (0.2 + front(-1) + front(1) + 2 * std::min(front(-1), front(1))) *
           glm::smoothstep(20.0, 60.0, end.road_m + 15);
}

/// Returns whether the afternoon sun reaches the viewpoint.
bool is_sunny(const Outlook& outlook, double lat) {
    const int ray = static_cast<int>((lat >= 0 ? 240 : 300) / degrees_per_ray);
    return std::max({outlook.at(ray - 1).skyline_slope, outlook.at(ray).skyline_slope,
                     outlook.at(ray + 1).skyline_slope}) < 0.45;
}

/// Returns the position of the largest lawn among the buildings, or else of the tallest building, or else of
/// the middle of the land.
glm::dvec2 place_of_interest(const Scene& scene) {
    const Box2 built = plan(subject(scene));
    glm::dvec2 place = built.centre();
    if (!scene.tiles.empty()) {
        const Tile& tile =
            *std::ranges::max_element(scene.tiles, {}, [](const Tile& t) { return t.bounds.size().z; });
        place = tile.origin + glm::dvec3(std::ranges::max(tile.vertices, {}, [](const BuildingVertex& v) {
                                             return v.position.z;
                                         }).position);
    }
    double largest_m2 = 1500;
    for (const CoverShape& shape : scene.land.cover.shapes) {
        if (shape.kind == CoverKind::lawn && !shape.area.empty() && area({shape.area}) > largest_m2 &&
            built.distance(centroid({shape.area})) == 0) {
            largest_m2 = area({shape.area});
            place = centroid({shape.area});
        }
    }
    return place;
}

/// Returns the mean position of the buildings' corners, in which the taller count more.
glm::dvec2 middle_of_town(const Scene& scene) {
    glm::dvec3 sum(0);
    for (const glm::dvec3 point : landmarks(scene)) {
        sum += glm::dvec3(glm::dvec2(point), 1) * std::max(point.z - scene.land.terrain.z(point), 0.01);
    }
    return glm::dvec2(sum) / sum.z;
}

/// Returns false on a slope or near a bridge, where a decorated road is raised above the ground.
bool is_level_with_the_ground(const Scene& scene, glm::dvec2 place) {
    const Terrain& terrain = scene.land.terrain;
    const glm::dvec2 rise(terrain.z(place + glm::dvec2(4, 0)) - terrain.z(place - glm::dvec2(4, 0)),
                          terrain.z(place + glm::dvec2(0, 4)) - terrain.z(place - glm::dvec2(0, 4)));
    return glm::length(rise) < 0.7 && std::ranges::none_of(scene.ribbons, [&](const Ribbon& deck) {
               return std::ranges::any_of(deck.piers,
                                          [&](glm::dvec2 pier) { return glm::distance(pier, place) < 45; });
           });
}

class Search {
public:
    Search(const Scene& scene, const CameraSettings& chosen, double aspect, bool wants_street)
        : scene_(scene),
          chosen_(chosen),
          wants_street_(wants_street),
          hub_(chosen.target  ? glm::dvec2(*chosen.target)
               : wants_street ? middle_of_town(scene)
                              : place_of_interest(scene)) {
        const Box3 box = subject(scene);
        reach_m_ = std::clamp(2 * glm::length(box.size()), 40.0, std::clamp(2 * box.size().z, 300.0, 900.0));
        reach_m_ = wants_street ? std::min(glm::length(plan(box).size()) / 2.5, 450.0) + 20 : reach_m_;
        plan_ = plan_around(scene, Box2{hub_, hub_}.grown(1.3 * reach_m_), std::max(0.5, reach_m_ / 400));
        camera_ = {.pitch_deg = chosen.pitch_deg.value_or(90),
                   .fov_deg = chosen.fov_deg.value_or(street_fov_deg)};
        slope_ = std::tan(glm::radians(camera_.fov_deg) / 2);
        half_width_ = static_cast<int>(glm::degrees(std::atan(slope_ * aspect)) / degrees_per_ray);
        // If the search finds nowhere to stand, the camera looks on from south of the site.
        const glm::dvec2 south(hub_.x, box.min.y - 50);
        camera_.eye = {south, scene.land.terrain.z(south) + chosen.eye_height_m.value_or(standing_eye_m)};
    }

    Camera best() {
        const int places = wants_street_ ? 20000 : 6000;
        for (int place = 0; place < places; ++place) {
            try_place(137.50776 * place,
                      chosen_.distance_m.value_or(reach_m_ * std::sqrt((place + 0.5) / places)));
        }
        return camera_;
    }

    [[nodiscard]] bool has_found() const { return best_score_ > 0; }

private:
    /// Looks along a street from a place in it, and turns a little toward the fronts that the sun lights.
    void try_street(glm::dvec2 place) {
        constexpr double shift = 0.42;
        const glm::dvec3 eye(place,
                             scene_.land.terrain.z(place) + chosen_.eye_height_m.value_or(standing_eye_m));
        if (!plan_.is_street(plan_.tops.cell_at(place)) || (!plan_.has_roads && ++tries_ % 3 != 0) ||
            !is_level_with_the_ground(scene_, place)) {
            return;
        }
        const std::optional<Outlook> outlook = look_around(plan_, eye);
        const double sun_deg = scene_.origin.lat >= 0 ? 240 : 300;
        for (int ray = 0; outlook && ray < rays; ++ray) {
            const double bearing = ray * degrees_per_ray;
            if (chosen_.bearing_deg &&
                std::abs(std::remainder(bearing - *chosen_.bearing_deg, 360)) > degrees_per_ray / 2) {
                continue;
            }
            // The best light comes from behind one shoulder.
            const double off_sun_deg = std::remainder(bearing - sun_deg, 360);
            const double light = std::exp(-std::pow((std::abs(off_sun_deg) - 135) / 45, 2));
            const double score = street_appeal(*outlook, ray, slope_ * (1 + shift)) * (0.15 + light) *
                                 (is_sunny(*outlook, scene_.origin.lat) ? 1.4 : 1);
            if (score > best_score_) {
                best_score_ = score;
                camera_.eye = eye;
                camera_.shift = chosen_.pitch_deg ? 0 : shift;
                camera_.bearing_deg =
                    chosen_.bearing_deg.value_or(bearing + std::copysign(10.0, off_sun_deg));
            }
        }
    }

    void try_place(double from_hub_deg, double range_m) {
        const glm::dvec2 place = hub_ + glm::dvec2(direction_at(from_hub_deg, 0)) * range_m;
        if (wants_street_) {
            try_street(place);
            return;
        }
        const Landscape& land = scene_.land;
        const glm::ivec2 cell = plan_.tops.cell_at(place);
        if (plan_.is(CoverKind::water, cell) || land.terrain.is_water(place)) {
            return;
        }
        const bool on_lawn = chosen_.framing == Framing::lawn && plan_.is(CoverKind::lawn, cell);
        const glm::dvec3 eye(place, land.terrain.z(place) +
                                        chosen_.eye_height_m.value_or(on_lawn ? lawn_eye_m : standing_eye_m));
        const double grassy_shift = on_lawn || (land.exists() && scene_.tiles.empty()) ? 0.05 : 0.55;
        const double shift = chosen_.pitch_deg ? 0 : grassy_shift;
        const std::optional<Outlook> outlook = look_around(plan_, eye);
        for (int ray = 0; outlook && ray < rays; ++ray) {
            const double bearing = ray * degrees_per_ray;
            const auto faces = [&](double wanted) {
                return std::abs(std::remainder(bearing - wanted, 360)) <= degrees_per_ray / 2;
            };
            if ((chosen_.bearing_deg && !faces(*chosen_.bearing_deg)) ||
                (chosen_.target && !faces(from_hub_deg + 180))) {
                continue;
            }
            const double across_light = std::cos(glm::radians(bearing - (scene_.origin.lat >= 0 ? -5 : 185)));
            const double score = appeal(*outlook, ray, half_width_, slope_ * (1 + shift)) *
                                 (1 + 0.4 * across_light) * (is_sunny(*outlook, scene_.origin.lat) ? 1.3 : 1);
            if (score > best_score_) {
                best_score_ = score;
                camera_.eye = eye;
                camera_.shift = shift;
                camera_.bearing_deg =
                    chosen_.bearing_deg.value_or(chosen_.target ? from_hub_deg + 180 : bearing);
            }
        }
    }

    const Scene& scene_;
    const CameraSettings& chosen_;
    bool wants_street_;
    int tries_ = 0;
    glm::dvec2 hub_;
    double reach_m_ = 0;
    Plan plan_;
    Camera camera_;
    double slope_ = 0;
    int half_width_ = 0;
    double best_score_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

Camera street_camera(const Scene& scene, const CameraSettings& chosen, double aspect) {
    constexpr std::size_t least_town = 12;
    if (chosen.framing == Framing::street && !chosen.target && !chosen.distance_m && !scene.tiles.empty() &&
        scene.buildings.size() >= least_town) {
        Search search(scene, chosen, aspect, true);
        if (const Camera camera = search.best(); search.has_found()) {
            return camera;
        }
    }
    return Search(scene, chosen, aspect, false).best();
}

}  // namespace sunfield
