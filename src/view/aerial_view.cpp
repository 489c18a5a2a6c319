#include "view/aerial_view.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>

#include "view/landmarks.h"

namespace sunfield {
namespace {

constexpr double aerial_fov_deg = 38;

/// With fewer landmarks than this, a site is a few buildings, not a town.
constexpr std::size_t town_points = 2000;

/// A detailed model has that many landmarks by itself.
constexpr std::size_t town_buildings = 20;

/// Drops the points of the few low buildings that lie far outside a town, since framing them would leave the
/// town small.
Points without_outskirts(Points points, const Terrain& terrain) {
    const auto quantile = [&](double share, auto measure) {
        const auto nth =
            points.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(points.size()));
        std::ranges::nth_element(points, nth, {}, measure);
        return measure(*nth);
    };
    const glm::dvec2 middle(quantile(0.5, [](glm::dvec3 point) { return point.x; }),
                            quantile(0.5, [](glm::dvec3 point) { return point.y; }));
    const auto range = [&](glm::dvec3 point) { return glm::distance(glm::dvec2(point), middle); };
    const double reach = 1.25 * quantile(0.97, range);
    const auto height = [&](glm::dvec3 point) { return point.z - terrain.z(point); };
    const double tall_m = height(std::ranges::max(points, {}, height)) / 2;
    std::erase_if(points, [&](glm::dvec3 point) { return range(point) > reach && height(point) < tall_m; });
    return points;
}

/// Drops the points of lone farms and sheds. Bare footprints have only blank land around them, so a picture
/// that framed them would be mostly empty.
Points without_lone_buildings(Points points) {
    constexpr double squares_across = 10;
    constexpr double least_share = 0.006;
    Box2 box;
    std::ranges::for_each(points, [&](glm::dvec3 point) { box.add(glm::dvec2(point)); });
    const auto square_of = [&](glm::dvec3 point) {
        const glm::ivec2 square =
            (glm::dvec2(point) - box.min) * (squares_across / std::max(box.size().x, box.size().y));
        return std::pair(square.x, square.y);
    };
    std::map<std::pair<int, int>, double> counts;
    std::ranges::for_each(points, [&](glm::dvec3 point) { ++counts[square_of(point)]; });
    const double least = least_share * static_cast<double>(points.size());
    const double tall_m =
        std::max(std::ranges::max(points, {}, [](glm::dvec3 point) { return point.z; }).z / 2, 30.0);
    std::erase_if(points,
                  [&](glm::dvec3 point) { return counts[square_of(point)] < least && point.z < tall_m; });
    return points;
}

/// Adds the tips of typical afternoon shadows, so that a small site is framed with room for them. The actual
/// hour does not change the framing, so pictures of different hours can be compared.
Points with_shadows(Points points, const Scene& scene) {
    const glm::dvec2 shadow_per_m(1.7, scene.origin.lat >= 0 ? 0.85 : -0.85);
    for (const glm::dvec3 point : Points(points)) {
        const glm::dvec2 tip = glm::dvec2(point) + shadow_per_m * (point.z - scene.land.terrain.z(point));
        points.emplace_back(tip, scene.land.terrain.z(tip));
    }
    return points;
}

/// Returns the tangents of half the horizontal and vertical fields of view.
glm::dvec2 slopes(const Camera& camera, double aspect) {
    return glm::dvec2(aspect, 1) * std::tan(glm::radians(camera.fov_deg) / 2);
}

/// The nearest distance from which a camera that looks at `target` sees all the points.
struct Fit {
    glm::dvec3 target;
    double distance_m = 0;
    Box2 picture{};  ///< The points' bounds in the picture, as tangents of angles from the axis.
};

Fit fit_from(const Points& points, const glm::dmat3& axes, glm::dvec2 slope, glm::dvec3 target) {
    Fit fit{target};
    for (const glm::dvec3 point : points) {
        const glm::dvec3 seen = (point - target) * axes;
        fit.distance_m = std::max(
            {fit.distance_m, std::abs(seen.x) / slope.x - seen.z, std::abs(seen.y) / slope.y - seen.z});
    }
    for (const glm::dvec3 point : points) {
        const glm::dvec3 seen = (point - target) * axes;
        fit.picture.add(glm::dvec2(seen) / std::max(seen.z + fit.distance_m, 1e-3));
    }
    return fit;
}

/// Slides the target until the points are in the middle of the picture.
Fit centred(const Points& points, const glm::dmat3& axes, glm::dvec2 slope, Fit fit) {
    const double level_z = fit.target.z;
    for (int round = 0; round < 8; ++round) {
        fit = fit_from(points, axes, slope,
                       fit.target + axes * glm::dvec3(fit.picture.centre() * fit.distance_m * 0.7, 0));
    }
    // Zooming moves toward the target, so slide it along the line of sight back to its original height.
    const double further_m =
        axes[2].z < -0.05 ? std::max((level_z - fit.target.z) / axes[2].z, -0.9 * fit.distance_m) : 0;
    fit.target += axes[2] * further_m;
    fit.distance_m += further_m;
    return fit;
}

/// Returns the pitch for a town. A tall town is seen from lower down, to show its skyline.
double town_pitch(const Scene& scene) {
    const glm::dvec3 size = scene.bounds.size();
    return glm::mix(60.0, 72.0, glm::smoothstep(0.03, 0.25, size.z / glm::length(glm::dvec2(size))));
}

/// Returns a bearing that faces the corner between the walls that the afternoon sun lights and those that it
/// leaves in shade.
double sunlit_bearing(const Scene& scene) {
    // Multiplying a wall's angle by four makes all sides of a rectangle agree, so the sum gives the
    // orientation of the street grid.
    std::complex<double> grid;
    for (const Tile& tile : scene.tiles) {
        for (std::size_t i = 0; i < tile.exposed_indices; i += 3 * (1 + scene.tiles.size() / 16 * 2)) {
            const glm::dvec3 face =
                glm::cross(tile.position(i + 1) - tile.position(i), tile.position(i + 2) - tile.position(i));
            grid += std::polar(std::hypot(face.x, face.y), 4 * std::atan2(face.x, face.y));
        }
    }
    const double mirror = scene.origin.lat >= 0 ? 1 : -1;
    const double sunny_wall = 208 + std::remainder(mirror * glm::degrees(std::arg(grid)) / 4 - 208, 90);
    const double bearing = std::clamp(sunny_wall - 225, -40.0, -12.0);
    return mirror > 0 ? bearing : 180 - bearing;
}

/// Land wider than this is not framed whole: the camera shows its most striking peak.
constexpr double region_m = 12'000;

/// Returns the mean gradient of the ground around a place, in metres per metre east and north.
glm::dvec2 rise_around(const Terrain& terrain, glm::dvec2 place, double radius_m) {
    constexpr int spokes = 24;
    glm::dvec2 rise(0);
    for (int i = 0; i < spokes; ++i) {
        const glm::dvec2 direction = direction_at(360.0 * i / spokes, 0);
        rise += direction *
                (terrain.elevation(place + direction * radius_m) +
                 terrain.elevation(place + direction * (radius_m / 2))) *
                (4 / (3 * radius_m * spokes));
    }
    return rise;
}

/// Returns the high ground that stands out most from the valleys around it, away from the edge of the data.
glm::dvec3 grandest_peak(const Scene& scene) {
    constexpr int steps = 60;
    const Terrain& terrain = scene.land.terrain;
    const Box2 box = plan(scene.land.extent);
    glm::dvec3 best(box.centre(), 0);
    double best_score = -1e9;
    for (int i = 0; i < steps * steps; ++i) {
        const glm::dvec2 share = 0.2 + 0.6 * glm::dvec2(glm::ivec2(i % steps, i / steps)) / (steps - 1.0);
        const glm::dvec2 place = box.min + box.size() * share;
        const glm::dvec2 near = scene.land.elevations_within(Box2{place, place}.grown(600));
        const glm::dvec2 wide = scene.land.elevations_within(Box2{place, place}.grown(3000));
        if (const double score = terrain.elevation(place) + 2 * near.y - wide.x; score > best_score) {
            best_score = score;
            best = {place, terrain.z(place)};
        }
    }
    return best;
}

/// Returns a camera that faces the peak up its deepest valley, from low enough that ranges stand against the
/// sky.
Camera region_camera(const Scene& scene, const CameraSettings& chosen) {
    const Terrain& terrain = scene.land.terrain;
    const double relief_m = scene.land.extent.size().z;
    const glm::dvec3 target = chosen.target.value_or(grandest_peak(scene) - glm::dvec3(0, 0, 0.2 * relief_m));
    const double distance_m =
        chosen.distance_m.value_or(std::clamp(3.6 * relief_m, 3000.0, 40'000.0) / chosen.zoom);
    Camera camera{.pitch_deg = chosen.pitch_deg.value_or(79), .fov_deg = chosen.fov_deg.value_or(34)};
    double lowest = std::numeric_limits<double>::infinity();
    for (int turn = -45; turn <= 15; turn += 5) {
        const double bearing = chosen.bearing_deg.value_or(scene.origin.lat >= 0 ? turn : 180 - turn);
        double sum = 0;
        for (int step = 2; step <= 8; ++step) {
            sum += terrain.elevation(target - direction_at(bearing, 0) * (distance_m * step / 10));
        }
        if (sum < lowest) {
            lowest = sum;
            camera.bearing_deg = bearing;
        }
    }
    camera.stand_back(target, distance_m);
    return camera;
}

struct Side {
    double bearing_deg;
    double pitch_deg;
    double fill;
};

/// Chooses the side to view the site from. A town on a hillside is seen from below, with the hill behind it,
/// as far as that does not face the sun.
Side best_side(const Scene& scene, bool is_town) {
    if (scene.tiles.empty()) {
        return {scene.origin.lat >= 0 ? -20.0 : 200.0, 76, scene.land.exists() ? 1.25 : 0.86};
    }
    Side side{sunlit_bearing(scene), is_town ? town_pitch(scene) : 58, is_town ? 0.96 : 0.86};
    const Box2 box = plan(scene.bounds);
    const glm::dvec2 rise =
        rise_around(scene.land.terrain, box.centre(), std::max(glm::length(box.size()) / 2, 50.0));
    if (glm::length(rise) > 0.06) {
        const double pole = scene.origin.lat >= 0 ? 10 : 170;
        side.bearing_deg = pole + std::clamp(std::remainder(azimuth_of(rise) - pole, 360), -75.0, 75.0);
        side.pitch_deg = is_town ? 78 : 66;
        side.fill *= is_town ? 1.15 : 1;
    }
    // Where the ground is drawn too, the town may run off the picture's sides.
    side.fill *= is_town && scene.land.has_cover() ? 1.12 : 1;
    return side;
}

/// Moves the camera back until the top of the tallest building is well inside the picture.
void show_tallest(const Points& points, const Terrain& terrain, double aspect, Camera& camera) {
    const glm::dvec3 top =
        std::ranges::max(points, {}, [&](glm::dvec3 point) { return point.z - terrain.z(point); });
    const glm::dvec3 seen = (top - camera.eye) * camera.axes();
    const glm::dvec2 slope = slopes(camera, aspect) * glm::dvec2(0.97, 0.94 + camera.shift);
    camera.eye -=
        camera.axes()[2] * std::max({std::abs(seen.x) / slope.x - seen.z, seen.y / slope.y - seen.z, 0.0});
}

Camera site_camera(const Scene& scene, const CameraSettings& chosen, double aspect, const Box3& spot) {
    Points points = landmarks(scene);
    if (!spot.empty()) {
        std::erase_if(points,
                      [&](glm::dvec3 point) { return glm::clamp(point, spot.min, spot.max) != point; });
    }
    const bool is_town =
        points.size() >= town_points && (scene.tiles.empty() || scene.buildings.size() >= town_buildings);
    if (!scene.tiles.empty()) {
        points = is_town ? without_outskirts(points, scene.land.terrain) : with_shadows(points, scene);
    }
    if (is_town && !scene.land.exists()) {
        points = without_lone_buildings(points);
    }
    const Side side = best_side(scene, is_town);
    Camera camera{.pitch_deg = chosen.pitch_deg.value_or(side.pitch_deg),
                  .fov_deg = chosen.fov_deg.value_or(aerial_fov_deg)};
    const glm::dvec2 slope = slopes(camera, aspect) * side.fill;
    const Box3 box = spot.empty() ? subject(scene) : spot;
    const glm::dvec3 middle(plan(box).centre(), box.min.z + box.size().z / 8);

    // A long site is worth turning a little, if it then fills more of the picture.
    Camera best = camera;
    double best_score = -1;
    for (const double turn_deg : {0, -8, 8, -16, 16}) {
        camera.bearing_deg = chosen.bearing_deg.value_or(side.bearing_deg + turn_deg);
        Fit fit = fit_from(points, camera.axes(), slope, chosen.target.value_or(middle));
        if (!chosen.target) {
            fit = centred(points, camera.axes(), slope, fit);
        }
        camera.stand_back(fit.target, chosen.distance_m.value_or(fit.distance_m / chosen.zoom));
        const double score = fit.picture.size().x * fit.picture.size().y * (1 - std::abs(turn_deg) / 200);
        if (score > best_score) {
            best = camera;
            best_score = score;
        }
    }
    // A low view leaves room above and below the town, which is better spent on the hills and the sky.
    if (!chosen.target && !chosen.pitch_deg && best.pitch_deg > 75 && !scene.tiles.empty()) {
        best.shift = 0.3;
    }
    if (!chosen.target && !chosen.distance_m && chosen.zoom <= 1 && !scene.tiles.empty()) {
        show_tallest(points, scene.land.terrain, aspect, best);
    }
    return best;
}

/// Returns false if the ground hides the middle of the picture, or if the camera is underground.
bool sees_over_the_land(const Scene& scene, const Camera& camera, const Box3& box) {
    const double range_m = std::min(glm::distance(camera.eye, box.centre()), region_m);
    for (int step = 0; step <= 20; ++step) {
        const glm::dvec3 point = camera.eye + camera.axes()[2] * (range_m * step / 40);
        if (point.z < scene.land.terrain.z(point) + range_m / 50) {
            return false;
        }
    }
    return true;
}

}  // namespace

Camera aerial_camera(const Scene& scene, const CameraSettings& chosen, double aspect) {
    const glm::dvec3 size = subject(scene).size();
    const bool is_region = scene.tiles.empty() && scene.land.terrain.has_relief &&
                           (std::min(size.x, size.y) > region_m || size.z > 1000);
    const Box3 spot = busiest_spot(scene, chosen);
    CameraSettings steeper = chosen;
    for (;;) {
        const Camera camera =
            is_region ? region_camera(scene, steeper) : site_camera(scene, steeper, aspect, spot);
        if (chosen.pitch_deg || camera.pitch_deg < 20 || !scene.land.terrain.has_relief ||
            sees_over_the_land(scene, camera, spot.empty() ? subject(scene) : spot)) {
            return camera;
        }
        steeper.pitch_deg = camera.pitch_deg - 4;
    }
}

}  // namespace sunfield
