#include "viewer/vantage.h"

#include <cmath>

#include "render/street_view.h"
#include "scene/picking.h"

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

glm::dvec2 open_ground_near(const Scene& scene, glm::dvec2 place) {
    for (int step = 0; step < 600; ++step) {
        const glm::dvec2 tried =
            place + glm::dvec2(direction(137.50776 * step, 0)) * (3 * std::sqrt(step) + 0.002 * step * step);
        if (is_open(scene, tried)) {
            return tried;
        }
    }
    return place;
}

}  // namespace

Camera set_down(const Scene& scene, glm::dvec2 place, double bearing_deg, double eye_height_m) {
    constexpr double long_view_m = 150;
    place = open_ground_near(scene, place);
    Camera camera{
        {place, scene.land.terrain.z(place) + eye_height_m}, bearing_deg, 90, street_fov_deg, 0, 0.3};
    double best = 0;
    for (int turn_deg = -180; turn_deg < 180; turn_deg += 10) {
        const std::optional<Hit> hit =
            pick(scene, camera.eye, direction(bearing_deg + turn_deg, 3), long_view_m);
        const double score =
            (hit ? glm::distance(camera.eye, hit->point) : long_view_m) / (1 + std::abs(turn_deg) / 90.0);
        if (score > best) {
            best = score;
            camera.bearing_deg = bearing_deg + turn_deg;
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

}  // namespace sunfield
