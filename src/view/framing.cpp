#include "view/framing.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "view/aerial_view.h"
#include "view/landmarks.h"
#include "view/street_view.h"

namespace sunfield {
namespace {

Camera placed_camera(const Scene& scene, const CameraSettings& chosen, glm::dvec3 position) {
    if (chosen.distance_m || (chosen.target && (chosen.bearing_deg || chosen.pitch_deg))) {
        refuse(
            "camera.position goes with camera.target, or with camera.bearing and camera.pitch. Set the other "
            "camera settings to auto.");
    }
    const Box3 box = subject(scene);
    const glm::dvec3 ahead =
        chosen.target.value_or(glm::dvec3(plan(box).centre(), box.min.z + box.size().z / 4)) - position;
    if (chosen.target && glm::length(ahead) == 0) {
        refuse("camera.position and camera.target are the same point. Move one of them.");
    }
    return {position,
            chosen.bearing_deg.value_or(azimuth_of(ahead)),
            chosen.pitch_deg.value_or(glm::degrees(std::atan2(glm::length(glm::dvec2(ahead)), -ahead.z))),
            chosen.fov_deg.value_or(chosen.is_on_foot() ? street_fov_deg : 40),
            0,
            chosen.shift.value_or(0)};
}

Camera top_camera(const Scene& scene, const CameraSettings& chosen, double aspect, glm::dvec3 to_sun) {
    Camera camera{.bearing_deg = chosen.bearing_deg.value_or(0), .pitch_deg = chosen.pitch_deg.value_or(0)};
    if (camera.pitch_deg > 80) {
        refuse("camera.pitch is {}, but the top view can tilt by 80 degrees at most.", camera.pitch_deg);
    }
    const glm::dmat3 axes = camera.axes();
    // Shadows grow without limit at sunset, so those of a sun below 3 degrees may run off the picture.
    const glm::dvec2 shadow_per_m =
        to_sun.z > 0 ? -glm::dvec2(to_sun) / std::max(to_sun.z, 0.052) : glm::dvec2(0);
    Box2 seen;
    for (const glm::dvec3 point : landmarks(scene)) {
        seen.add(glm::dvec2(point * axes));
        const double ground_z = scene.land.terrain.z(point);
        seen.add(
            glm::dvec2(glm::dvec3(glm::dvec2(point) + shadow_per_m * (point.z - ground_z), ground_z) * axes));
    }
    const std::optional<glm::dvec3> wanted = chosen.target ? chosen.target : chosen.position;
    const glm::dvec2 centre = wanted ? glm::dvec2(*wanted * axes) : seen.centre();
    const glm::dvec2 half = glm::max(seen.max - centre, centre - seen.min);
    camera.width_m = chosen.width_m.value_or(2.12 * std::max(half.x, half.y * aspect) / chosen.zoom);

    camera.eye = axes * glm::dvec3(centre, 0);
    stand_clear(camera, scene, aspect);
    return camera;
}

}  // namespace

void stand_clear(Camera& camera, const Scene& scene, double aspect) {
    const glm::dmat3 axes = camera.axes();
    const double clear_z = std::max(scene.everything().max.z, scene.land.highest_m) + 25 +
                           axes[1].z * camera.width_m / aspect / 2;
    camera.stand_back(camera.eye, (camera.eye.z - clear_z) / axes[2].z);
}

Camera frame_scene(const Scene& scene, const Settings& settings, glm::dvec3 to_sun) {
    const CameraSettings& chosen = settings.camera;
    const double aspect = static_cast<double>(settings.picture.size.x) / settings.picture.size.y;
    Camera camera;
    if (chosen.framing == Framing::top) {
        camera = top_camera(scene, chosen, aspect, to_sun);
    } else if (chosen.position) {
        camera = placed_camera(scene, chosen, *chosen.position);
    } else if (chosen.is_on_foot()) {
        camera = street_camera(scene, chosen, aspect);
    } else {
        camera = aerial_camera(scene, chosen, aspect);
    }
    if (const double above_m = camera.eye.z - scene.land.terrain.z(camera.eye); above_m < 0.01) {
        refuse(
            "the camera would be at a height of {:.1f} m, which is not above the ground at {:.1f} m. Raise "
            "camera.position or camera.target, or lower camera.pitch: 0 looks straight down, and 90 at the "
            "horizon.",
            camera.eye.z, camera.eye.z - above_m);
    }
    return camera;
}

}  // namespace sunfield
