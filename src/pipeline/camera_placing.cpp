#include "pipeline/camera_placing.h"

#include <algorithm>

#include "core/fail.h"
#include "geo/projection.h"
#include "study/sensors/scopes.h"

namespace sunfield {
namespace {

glm::dvec2 in_metres(LatLon place, const char* setting, LatLon origin) {
    constexpr double farthest_m = 100'000;
    Footprint point{{{{place.lon, place.lat}}}};
    Projection(origin).to_metres(point);
    if (!(glm::length(point[0][0][0]) < farthest_m)) {
        refuse(
            "{} is over {:g} km from the site, which is at latitude {:.4f}, longitude {:.4f}. Latitude comes "
            "first.",
            setting, farthest_m / 1000, origin.lat, origin.lon);
    }
    return point[0][0][0];
}

/// Tells whether `camera.at` places the camera. Of it and `camera.position`, the one that was set last does.
bool is_placed_in_degrees(const Assignments& settings, const CameraSettings& camera) {
    const auto last = std::find_if(settings.rbegin(), settings.rend(), [](const Assignment& one) {
        return one.key == "camera.at" || one.key == "camera.position";
    });
    return camera.at && (!camera.position || last->key == "camera.at");
}

/// Stands the camera on the ground. It is level unless it has a pitch, and its lens is shifted up, so that
/// walls stay upright and the horizon lies low.
Assignments standing_camera(const CameraSettings& camera, const Scene& scene) {
    const glm::dvec2 eye = in_metres(camera.at.value(), "camera.at", scene.origin);
    const Box3 proposal = proposal_bounds(scene);
    const glm::dvec2 seen = camera.look_at     ? in_metres(*camera.look_at, "camera.look_at", scene.origin)
                            : proposal.empty() ? whole_site(scene).centre()
                                               : plan(proposal).centre();
    return {{"camera.framing", "aerial"},
            {"camera.position",
             to_toml(glm::dvec3(eye, scene.land.terrain.z(eye) + camera.eye_height_m.value_or(1.7)))},
            {"camera.target", "auto"},
            {"camera.distance", "auto"},
            {"camera.bearing",
             to_toml(camera.bearing_deg && !camera.look_at ? *camera.bearing_deg : azimuth_of(seen - eye))},
            {"camera.pitch", to_toml(camera.pitch_deg.value_or(90))},
            {"camera.shift", to_toml(camera.shift.value_or(camera.pitch_deg ? 0 : 0.5))}};
}

}  // namespace

Assignments with_camera_placed(const Assignments& settings, const LoadedScene& loaded) {
    const Settings resolved = resolve(settings);
    const CameraSettings& camera = resolved.camera;
    Assignments placed = settings;
    if (is_placed_in_degrees(settings, camera)) {
        placed = placed + standing_camera(camera, loaded.scene);
    }
    if (camera.lens_mm) {
        const glm::dvec2 size = resolved.picture.size;
        const double height_mm = 36 * size.y / std::max(size.x, size.y);
        placed.push_back(
            {"camera.fov",
             to_toml(std::max(glm::degrees(2 * std::atan(height_mm / 2 / *camera.lens_mm)), 1.0))});
    }
    return placed;
}

Assignments framing_of_proposals(const Assignments& chosen, std::span<const LoadedScene* const> sites) {
    Box3 box;
    std::ranges::for_each(sites, [&](const LoadedScene* site) { box.add(proposal_bounds(site->scene)); });
    const Framing framing = resolve(chosen).camera.framing;
    if (box.empty() || aims_camera(chosen) || framing == Framing::street || framing == Framing::lawn) {
        return {};
    }
    // There is room on each side for the neighbours, and for a shadow longer than the proposal is high.
    const double across_m = glm::length(plan(box).size()) + 3 * box.size().z + 80;
    const Assignment target{"camera.target",
                            to_toml(glm::dvec3(plan(box).centre(), box.min.z + 0.2 * box.size().z))};
    if (framing == Framing::top) {
        return {target, {"camera.width", to_toml(1.5 * across_m)}};
    }
    return {
        target, {"camera.distance", to_toml(1.1 * across_m)}, {"camera.pitch", "52"}, {"camera.fov", "32"}};
}

}  // namespace sunfield
