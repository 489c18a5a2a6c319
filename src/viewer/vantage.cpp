#include "viewer/vantage.h"

#include <cmath>

#include "scene/picking.h"
#include "view/street_view.h"

namespace sunfield {
namespace {

bool is_open(const Scene& scene, glm::dvec2 place) {
    constexpr double room_m = 3;
    for (const glm::dvec2 side : {glm::dvec2(0), {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const glm::dvec2 near = place + side * room_m;
        const std::optional<Hit> above =
            pick(scene, {near, scene.land.terrain.z(near) + 0.5}, {0, 0, 1}, 3000);
        if (above && above->building) {
            return false;
        }
    }
    return !is_water(scene.land, place);
}

/// Returns the best bearing to look along from `eye`, and its score, which grows with the length of the view
/// ahead and to both sides.
std::pair<double, double> best_outlook(const Scene& scene, glm::dvec3 eye, double bearing_deg) {
    constexpr double long_view_m = 200;
    constexpr int rays = 24;
    std::array<double, rays> roots{};
    for (int ray = 0; ray < rays; ++ray) {
        const std::optional<Hit> hit =
            pick(scene, eye, direction_at(bearing_deg + 360.0 * ray / rays, 3), long_view_m);
        roots.at(ray) = std::sqrt(hit ? glm::distance(eye, hit->point) : long_view_m);
    }
    std::pair best(bearing_deg, 0.0);
    for (int ray = 0; ray < rays; ++ray) {
        const double turn_deg = std::remainder(360.0 * ray / rays, 360);
        const double score =
            (roots.at((ray + 1) % rays) + 2 * roots.at(ray) + roots.at((ray + rays - 1) % rays)) /
            (1 + std::abs(turn_deg) / 500);
        best = score > best.second ? std::pair(bearing_deg + turn_deg, score) : best;
    }
    return best;
}

}  // namespace

Camera set_down(const Scene& scene, glm::dvec2 place, double bearing_deg, double eye_height_m,
                glm::dvec3 to_sun) {
    const auto eye_at = [&](glm::dvec2 foot) {
        return glm::dvec3(foot, scene.land.terrain.z(foot) + eye_height_m);
    };
    Camera camera{eye_at(place), bearing_deg, 90, street_fov_deg, 0, 0.3};
    double best = 0;
    for (int step = 0, tried = 0; step < 600 && tried < 20; ++step) {
        const double away_m = 8 * std::sqrt(step) + 0.002 * step * step;
        const glm::dvec3 eye = eye_at(place + glm::dvec2(direction_at(137.50776 * step, 0)) * away_m);
        if (!is_open(scene, eye)) {
            continue;
        }
        ++tried;
        const auto [bearing, outlook] = best_outlook(scene, eye, bearing_deg);
        if (const double score = outlook * (pick(scene, eye, to_sun, 2000) ? 1 : 1.4) / (1 + away_m / 300);
            score > best) {
            best = score;
            camera.eye = eye;
            camera.bearing_deg = bearing;
        }
    }
    return camera;
}

Camera lift_off(const Scene& scene, const Camera& walker) {
    Camera camera{.bearing_deg = walker.bearing_deg, .pitch_deg = 55, .fov_deg = 40};
    camera.stand_back(walker.eye,
                      250 + (scene.bounds.empty() ? 0 : std::min(2 * scene.bounds.size().z, 700.0)));
    return camera;
}

Camera overlook(const Scene& scene, const Box3& box, glm::dvec2 facing, const View& from) {
    constexpr double fov_deg = 40;
    const double aspect = static_cast<double>(from.picture_size.x) / from.picture_size.y;
    const double across_m = 1.6 * glm::length(box.size()) + 40;
    Camera camera = from.camera;
    if (camera.orthographic()) {
        camera.width_m = across_m * std::max(aspect, 1.0);
        camera.stand_back(box.centre(), glm::distance(camera.eye, box.centre()));
        return camera;
    }
    const double distance_m = across_m / std::min(aspect, 1.0) / (2 * std::tan(glm::radians(fov_deg / 2)));
    const double bearing_deg = facing == glm::dvec2(0) ? camera.bearing_deg : azimuth_of(-facing);
    for (const double pitch_deg : {55, 40, 25, 10}) {
        for (const double turn_deg : {0, 35, -35, 60, -60}) {
            camera = {.bearing_deg = bearing_deg + turn_deg, .pitch_deg = pitch_deg, .fov_deg = fov_deg};
            camera.stand_back(box.centre(), distance_m);
            const std::optional<Hit> hit = pick(scene, camera.eye, camera.axes()[2], distance_m);
            if (!hit || box.distance(hit->point) < 1) {
                return camera;
            }
        }
    }
    return camera;
}

Camera widened(Camera camera, double own_aspect, double aspect) {
    constexpr double widest_deg = 140;
    if (camera.orthographic()) {
        camera.width_m *= std::max(aspect / own_aspect, 1.0);
    } else if (aspect < own_aspect) {
        const double half_height = std::tan(glm::radians(camera.fov_deg / 2));
        camera.fov_deg = std::min(glm::degrees(2 * std::atan(half_height * own_aspect / aspect)), widest_deg);
        camera.shift *= aspect / own_aspect;
    }
    return camera;
}

}  // namespace sunfield
