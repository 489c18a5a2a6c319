#include "render/framing.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "core/fail.h"
#include "render/street_view.h"

namespace sunfield {
namespace {

using Points = std::vector<glm::dvec3>;

constexpr double aerial_fov_deg = 38;

/// With fewer landmarks than this, a site is a few buildings, not a town.
constexpr std::size_t town_points = 2000;

/// Vertices that stand for the whole scene: an even sample of them, and the outermost of each tile.
Points landmarks(const Scene& scene) {
    std::size_t total = 0;
    for (const Tile& tile : scene.tiles) {
        total += tile.vertices.size();
    }
    const std::size_t stride = total / 20'000 * 2 + 1;  // Odd, because feet and tops alternate.
    Points points;
    for (const Tile& tile : scene.tiles) {
        for (std::size_t i = 0; i < tile.vertices.size(); i += stride) {
            points.push_back(tile.origin + glm::dvec3(tile.vertices[i].position));
        }
        for (int axis = 0; axis < 3 && stride > 1; ++axis) {
            const auto [least, most] = std::ranges::minmax(
                tile.vertices, {}, [&](const BuildingVertex& vertex) { return vertex.position[axis]; });
            points.push_back(tile.origin + glm::dvec3(least.position));
            points.push_back(tile.origin + glm::dvec3(most.position));
        }
    }
    return points;
}

/// A town is framed without the few buildings that lie far out from it, which would leave it small.
Points without_outskirts(Points points) {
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
    const double tall_m = std::ranges::max(points, {}, [](glm::dvec3 point) { return point.z; }).z / 2;
    std::erase_if(points, [&](glm::dvec3 point) { return range(point) > reach && point.z < tall_m; });
    return points;
}

/// A few buildings are framed with room for their afternoon shadows. The hour does not change the framing, so
/// pictures of different hours can be compared.
Points with_shadows(Points points, double lat) {
    const glm::dvec2 shadow_per_m(1.7, lat >= 0 ? 0.85 : -0.85);
    for (const glm::dvec3 point : Points(points)) {
        points.emplace_back(glm::dvec2(point) + shadow_per_m * point.z, 0);
    }
    return points;
}

/// The tangents of half the angles of view.
glm::dvec2 slopes(const Camera& camera, double aspect) {
    return glm::dvec2(aspect, 1) * std::tan(glm::radians(camera.fov_deg) / 2);
}

/// How a camera that looks at `target` sees the points, from as near as it can.
struct Fit {
    glm::dvec3 target;
    double distance_m = 0;
    Box2 picture{};  ///< In tangents from the axis.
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
    for (int round = 0; round < 8; ++round) {
        fit = fit_from(points, axes, slope,
                       fit.target + axes * glm::dvec3(fit.picture.centre() * fit.distance_m * 0.7, 0));
    }
    return fit;
}

/// A tall town is seen from lower down, to show its skyline.
double town_pitch(const Scene& scene) {
    const glm::dvec3 size = scene.bounds.size();
    return glm::mix(60.0, 72.0, glm::smoothstep(0.03, 0.25, size.z / glm::length(glm::dvec2(size))));
}

/// Looks at the corner between the walls that the afternoon sun lights and those that it leaves in shade.
double sunlit_bearing(const Scene& scene) {
    // Four times a wall's direction is the same for all sides of a rectangle, so the sum finds the street
    // grid.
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

Camera aerial_camera(const Scene& scene, const CameraSettings& chosen, double aspect) {
    Points points = landmarks(scene);
    const bool is_town = points.size() >= town_points;
    points = is_town ? without_outskirts(points) : with_shadows(points, scene.origin.lat);
    Camera camera{.pitch_deg = chosen.pitch_deg.value_or(is_town ? town_pitch(scene) : 58),
                  .fov_deg = chosen.fov_deg.value_or(aerial_fov_deg)};
    const double fill = is_town ? 0.96 : 0.86;
    const glm::dvec2 slope = slopes(camera, aspect) * fill;
    const glm::dvec3 middle(plan(scene.bounds).centre(), scene.bounds.max.z / 8);
    const double sunlit = sunlit_bearing(scene);

    // A long site is worth turning a little, if it then fills more of the picture.
    Camera best = camera;
    double best_score = -1;
    for (const double turn_deg : {0, -8, 8, -16, 16}) {
        camera.bearing_deg = chosen.bearing_deg.value_or(sunlit + turn_deg);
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
    return best;
}

Camera placed_camera(const Scene& scene, const CameraSettings& chosen, glm::dvec3 position) {
    if (chosen.distance_m || (chosen.target && (chosen.bearing_deg || chosen.pitch_deg))) {
        refuse(
            "camera.position goes with camera.target, or with camera.bearing and camera.pitch. Set the other "
            "camera settings to auto.");
    }
    const glm::dvec3 ahead =
        chosen.target.value_or(glm::dvec3(plan(scene.bounds).centre(), scene.bounds.max.z / 4)) - position;
    if (chosen.target && glm::length(ahead) == 0) {
        refuse("camera.position and camera.target are the same point. Move one of them.");
    }
    return {position, chosen.bearing_deg.value_or(glm::degrees(std::atan2(ahead.x, ahead.y))),
            chosen.pitch_deg.value_or(glm::degrees(std::atan2(glm::length(glm::dvec2(ahead)), -ahead.z))),
            chosen.fov_deg.value_or(chosen.framing == Framing::street ? street_fov_deg : 40)};
}

Camera top_camera(const Scene& scene, const CameraSettings& chosen, double aspect, glm::dvec3 to_sun) {
    Camera camera{.bearing_deg = chosen.bearing_deg.value_or(0), .pitch_deg = chosen.pitch_deg.value_or(0)};
    if (camera.pitch_deg > 80) {
        refuse("camera.pitch is {}, but the top view can tilt by 80 degrees at most.", camera.pitch_deg);
    }
    const glm::dmat3 axes = camera.axes();
    // Shadows have no end at sunset: those of a sun below 3 degrees run off the picture.
    const glm::dvec2 shadow_per_m =
        to_sun.z > 0 ? -glm::dvec2(to_sun) / std::max(to_sun.z, 0.052) : glm::dvec2(0);
    Box2 seen;
    for (const glm::dvec3 point : landmarks(scene)) {
        seen.add(glm::dvec2(point * axes));
        seen.add(glm::dvec2(glm::dvec3(glm::dvec2(point) + shadow_per_m * point.z, 0) * axes));
    }
    const std::optional<glm::dvec3> wanted = chosen.target ? chosen.target : chosen.position;
    const glm::dvec2 centre = wanted ? glm::dvec2(*wanted * axes) : seen.centre();
    const glm::dvec2 half = glm::max(seen.max - centre, centre - seen.min);
    camera.width_m = chosen.width_m.value_or(2.12 * std::max(half.x, half.y * aspect) / chosen.zoom);

    // Far enough back that the picture's lower edge clears the highest roof.
    camera.eye = axes * glm::dvec3(centre, 0);
    const double clear_z = scene.bounds.max.z + 10 + axes[1].z * camera.width_m / aspect / 2;
    camera.stand_back(camera.eye, (camera.eye.z - clear_z) / axes[2].z);
    return camera;
}

}  // namespace

Camera frame_scene(const Scene& scene, const Settings& settings, glm::dvec3 to_sun) {
    const CameraSettings& chosen = settings.camera;
    const double aspect = static_cast<double>(settings.picture.size.x) / settings.picture.size.y;
    Camera camera;
    if (chosen.framing == Framing::top) {
        camera = top_camera(scene, chosen, aspect, to_sun);
    } else if (chosen.position) {
        camera = placed_camera(scene, chosen, *chosen.position);
    } else if (chosen.framing == Framing::street) {
        camera = street_camera(scene, chosen, aspect);
    } else {
        camera = aerial_camera(scene, chosen, aspect);
    }
    if (camera.eye.z < 0.01) {
        refuse(
            "the camera would be at a height of {:.1f} m, which is not above the ground. Raise "
            "camera.position or "
            "camera.target, or lower camera.pitch: 0 looks straight down, and 90 at the horizon.",
            camera.eye.z);
    }
    return camera;
}

}  // namespace sunfield
