#include "render/framing.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "render/street_view.h"

namespace sunfield {
namespace {

using Points = std::vector<glm::dvec3>;

constexpr double aerial_fov_deg = 32;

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

/// The tangents of half the angles of view.
glm::dvec2 slopes(const Camera& camera, double aspect) {
    return glm::dvec2(aspect, 1) * std::tan(glm::radians(camera.fov_deg) / 2);
}

/// How far behind `target` the camera must stand to see every point.
double distance_to_fit(const Points& points, const glm::dmat3& axes, glm::dvec2 slope, glm::dvec3 target) {
    double distance = 0;
    for (const glm::dvec3 point : points) {
        const glm::dvec3 seen = (point - target) * axes;
        distance =
            std::max({distance, std::abs(seen.x) / slope.x - seen.z, std::abs(seen.y) / slope.y - seen.z});
    }
    return distance;
}

/// The target that puts the points in the middle of the picture.
glm::dvec3 target_to_fit(const Points& points, const glm::dmat3& axes, glm::dvec2 slope, glm::dvec3 target) {
    for (int round = 0; round < 8; ++round) {
        const double distance = distance_to_fit(points, axes, slope, target);
        Box2 picture;
        for (const glm::dvec3 point : points) {
            const glm::dvec3 seen = (point - target) * axes;
            picture.add(glm::dvec2(seen) / std::max(seen.z + distance, 1e-3));
        }
        target += axes * glm::dvec3(picture.centre() * distance * 0.7, 0);
    }
    return target;
}

/// A tall site is seen from lower down, to show its skyline.
double aerial_pitch(const Scene& scene) {
    const glm::dvec3 size = scene.bounds.size();
    return glm::mix(58.0, 69.0, glm::smoothstep(0.03, 0.25, size.z / glm::length(glm::dvec2(size))));
}

Camera aerial_camera(const Scene& scene, const CameraSettings& chosen, double aspect) {
    // From the side of the equator, turned so that the afternoon sun rakes across the view.
    Camera camera{.bearing_deg = chosen.bearing_deg.value_or(scene.origin.lat >= 0 ? -25 : 205),
                  .pitch_deg = chosen.pitch_deg.value_or(aerial_pitch(scene)),
                  .fov_deg = chosen.fov_deg.value_or(aerial_fov_deg)};
    const Points points = landmarks(scene);
    const double fill = points.size() > 2000 ? 0.97 : 0.8;  // A few buildings need room for their shadows.
    const glm::dvec2 slope = slopes(camera, aspect) * fill;
    const glm::dvec3 middle(plan(scene.bounds).centre(), scene.bounds.max.z / 8);
    const glm::dvec3 target =
        chosen.target ? *chosen.target : target_to_fit(points, camera.axes(), slope, middle);
    camera.stand_back(target, chosen.distance_m.value_or(
                                  distance_to_fit(points, camera.axes(), slope, target) / chosen.zoom));
    return camera;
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
