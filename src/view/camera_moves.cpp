#include "view/camera_moves.h"

#include <algorithm>
#include <cmath>

#include "view/landmarks.h"

namespace sunfield {
namespace {

constexpr double least_clearance_m = 1;

/// Evaluates a cubic Hermite spline through one member of the keyframes. The speed at a keyframe is the mean
/// speed between its neighbours, or zero at the ends and where a neighbour has the same value.
template <class Value>
Value spline(std::span<const Keyframe> keys, std::size_t from, double time_s, Value Keyframe::*member) {
    const auto speed = [&](std::size_t i) {
        if (i == 0 || i + 1 == keys.size() || keys[i].*member == keys[i - 1].*member ||
            keys[i].*member == keys[i + 1].*member) {
            return Value(0);
        }
        return (keys[i + 1].*member - keys[i - 1].*member) / (keys[i + 1].time_s - keys[i - 1].time_s);
    };
    if (from + 1 == keys.size()) {
        return keys[from].*member;
    }
    const double span_s = keys[from + 1].time_s - keys[from].time_s;
    const double t = std::clamp((time_s - keys[from].time_s) / span_s, 0.0, 1.0);
    return glm::mix(keys[from].*member, keys[from + 1].*member, t * t * (3 - 2 * t)) +
           span_s * t * (1 - t) * ((1 - t) * speed(from) - t * speed(from + 1));
}

}  // namespace

Orbit::Orbit(const Scene& scene, const Settings& settings, glm::dvec3 to_sun)
    : first_(frame_scene(scene, settings, to_sun)),
      pivot_(settings.camera.target.value_or(subject(scene).centre())) {
    const CameraSettings& chosen = settings.camera;
    if (const Box3 spot = busiest_spot(scene, chosen); !spot.empty()) {
        pivot_ = spot.centre();
    }
    if (chosen.is_on_foot() && !chosen.target) {
        pivot_ = first_.eye;
        return;
    }
    if (!chosen.position && !chosen.target && !chosen.distance_m) {
        // The camera stands at the mean of the framings from all sides, and nearly as far back as the
        // farthest.
        constexpr int sides = 8;
        Settings turned = settings;
        turned.camera.pitch_deg = first_.pitch_deg;
        turned.camera.fov_deg = first_.fov_deg;
        glm::dvec3 mean(0);
        double farthest = 0;
        for (int side = 0; side < sides; ++side) {
            turned.camera.bearing_deg = first_.bearing_deg + 360.0 * side / sides;
            const Camera camera = frame_scene(scene, turned, to_sun);
            const glm::dvec3 offset = (camera.eye - pivot_) * camera.axes();
            mean += offset / double{sides};
            farthest = std::min(farthest, offset.z);
            first_.width_m = std::max(first_.width_m, camera.width_m);
        }
        first_.eye = pivot_ + first_.axes() * glm::dvec3(0, mean.y, glm::mix(mean.z, farthest, 0.7));
    }
    double lift_m = 0;
    for (int degree = 0; degree < 360; ++degree) {
        const glm::dvec3 eye = at(degree / 360.0).eye;
        lift_m = std::max(lift_m, scene.land.terrain.z(eye) + least_clearance_m - eye.z);
    }
    if (lift_m > 0) {
        const double range_m = glm::distance(first_.eye, pivot_);
        first_.eye.z += lift_m + 0.03 * range_m;
        first_.pitch_deg -= glm::degrees(std::atan2(lift_m + 0.03 * range_m, range_m)) *
                            std::sin(glm::radians(first_.pitch_deg));
    }
}

Camera Orbit::at(double turns) const {
    Camera camera = first_;
    camera.bearing_deg += 360 * turns;
    camera.eye = pivot_ + camera.axes() * ((first_.eye - pivot_) * first_.axes());
    return camera;
}

Camera along_keyframes(std::span<const Keyframe> keyframes, double time_s, const Terrain& terrain) {
    const auto next = std::ranges::upper_bound(keyframes, time_s, {}, &Keyframe::time_s);
    const auto from = static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - keyframes.begin() - 1, 0));
    glm::dvec3 eye = spline(keyframes, from, time_s, &Keyframe::position);
    eye.z = std::max(eye.z, terrain.z(eye) + least_clearance_m);
    const glm::dvec3 ahead = spline(keyframes, from, time_s, &Keyframe::target) - eye;
    return {eye, azimuth_of(ahead), glm::degrees(std::atan2(glm::length(glm::dvec2(ahead)), -ahead.z)),
            std::clamp(spline(keyframes, from, time_s, &Keyframe::fov_deg), 1.0, 150.0)};
}

}  // namespace sunfield
