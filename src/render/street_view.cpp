#include "render/street_view.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr double eye_height_m = 1.7;
constexpr double elbow_room_m = 4;
constexpr int rays = 72;
constexpr double degrees_per_ray = 360.0 / rays;

struct Sight {
    double open_m = 0;   ///< To the first building.
    double skyline = 0;  ///< The tangent of its altitude.
};
using Panorama = std::array<Sight, rays>;

Sight look(const Grid<float>& roofs, glm::dvec2 from, glm::dvec2 heading) {
    Sight sight;
    bool open = true;
    for (double range = 0; roofs.holds(roofs.cell_at(from + heading * range));
         range += roofs.cell_m + range / 50) {
        const float roof = roofs[roofs.cell_at(from + heading * range)];
        open = open && roof == 0;
        sight.open_m = open ? range : sight.open_m;
        sight.skyline = std::max(sight.skyline, roof / std::max(range, 1.0));
    }
    return sight;
}

/// Nothing if the place is inside a building or hard against one.
std::optional<Panorama> look_around(const Grid<float>& roofs, glm::dvec2 from) {
    Panorama panorama;
    for (int ray = 0; ray < rays; ++ray) {
        const Sight sight = look(roofs, from, direction(ray * degrees_per_ray, 0));
        if (sight.skyline > 0 && sight.open_m < elbow_room_m) {
            return std::nullopt;
        }
        panorama.at(ray) = sight;
    }
    return panorama;
}

/// Best is a long view to a broken skyline that climbs most of the way up the picture, with no wall in the
/// viewer's face.
double appeal(const Panorama& panorama, int ahead, int half_width, double top_slope) {
    double sum = 0;
    for (int offset = -half_width; offset <= half_width; ++offset) {
        const Sight& sight = panorama.at((ahead + offset + rays) % rays);
        const Sight& next = panorama.at((ahead + offset + 1 + rays) % rays);
        const double centrality = 1 - std::abs(offset) / (half_width + 1.0);
        const double height = sight.skyline / top_slope;
        const double filled =
            std::min(height / 0.6, 1.0) - 3 * centrality * std::clamp(height - 0.9, 0.0, 0.5);
        const double depth = sight.skyline > 0 ? glm::smoothstep(0.0, 160.0, sight.open_m) : 0;
        const double step =
            height < 1 ? std::min(std::abs(next.skyline - sight.skyline) / top_slope, 0.2) : 0;
        sum += filled * (0.25 + depth) + 0.6 * depth * centrality + 2.5 * step;
    }
    return sum;
}

glm::dvec2 highest_point(const Scene& scene) {
    const Tile& tile =
        *std::ranges::max_element(scene.tiles, {}, [](const Tile& t) { return t.bounds.max.z; });
    const auto highest =
        std::ranges::max(tile.vertices, {}, [](const BuildingVertex& v) { return v.position.z; });
    return tile.origin + glm::dvec3(highest.position);
}

}  // namespace

Camera street_camera(const Scene& scene, const CameraSettings& chosen, double aspect) {
    Camera camera{.pitch_deg = chosen.pitch_deg.value_or(90),
                  .fov_deg = chosen.fov_deg.value_or(street_fov_deg)};
    camera.shift = chosen.pitch_deg ? 0 : 0.55;
    const double slope = std::tan(glm::radians(camera.fov_deg) / 2);
    const int half_width = static_cast<int>(glm::degrees(std::atan(slope * aspect)) / degrees_per_ray);
    const double sunlit_bearing = scene.origin.lat >= 0 ? -5 : 185;

    const glm::dvec2 hub = chosen.target ? glm::dvec2(*chosen.target) : highest_point(scene);
    const double reach_m = std::clamp(2 * glm::length(scene.bounds.size()), 40.0,
                                      std::clamp(2 * scene.bounds.max.z, 300.0, 900.0));
    const Grid<float> roofs =
        roof_heights(scene, Box2{hub, hub}.grown(1.3 * reach_m), std::max(0.5, reach_m / 400));

    // With nowhere to stand, look on from the south of the site.
    camera.eye = {hub.x, scene.bounds.min.y - 50, eye_height_m};
    double best = -std::numeric_limits<double>::infinity();
    constexpr int places = 4000;
    for (int place = 0; place < places; ++place) {
        const double from_hub_deg = 137.50776 * place;
        const double range_m = chosen.distance_m.value_or(reach_m * std::sqrt((place + 0.5) / places));
        const glm::dvec2 from = hub + glm::dvec2(direction(from_hub_deg, 0)) * range_m;
        const std::optional<Panorama> panorama = look_around(roofs, from);
        for (int ray = 0; panorama && ray < rays; ++ray) {
            const double bearing = ray * degrees_per_ray;
            const auto faces = [&](double wanted) {
                return std::abs(std::remainder(bearing - wanted, 360)) <= degrees_per_ray / 2;
            };
            if ((chosen.bearing_deg && !faces(*chosen.bearing_deg)) ||
                (chosen.target && !faces(from_hub_deg + 180))) {
                continue;
            }
            const double score = appeal(*panorama, ray, half_width, slope * (1 + camera.shift)) *
                                 (1 + 0.5 * std::cos(glm::radians(bearing - sunlit_bearing)));
            if (score > best) {
                best = score;
                camera.eye = {from, eye_height_m};
                camera.bearing_deg =
                    chosen.bearing_deg.value_or(chosen.target ? from_hub_deg + 180 : bearing);
            }
        }
    }
    return camera;
}

}  // namespace sunfield
