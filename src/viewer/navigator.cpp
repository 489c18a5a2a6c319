#include "viewer/navigator.h"

#include <algorithm>
#include <cmath>

#include "view/framing.h"

namespace sunfield {
namespace {

constexpr double tween_s = 0.8;
constexpr double nearest_m = 3;
constexpr double shoulder_m = 0.5;
constexpr double stride_m = 6;

/// Rays flatter than this meet the ground too far away to be used for dragging.
constexpr double least_dip = 0.1;

Box3 range_around(const Scene& scene, const Camera& camera) {
    Box3 site = scene.everything();
    site.add(glm::dvec3(0));
    Box3 range = site.grown(std::clamp(8 * glm::length(site.size()), 2000.0, 2e5));
    range.add(camera.eye);
    return range.overlap(Box3{glm::dvec3(0), glm::dvec3(0)}.grown(5e5));
}

Camera between(const Camera& from, const Camera& to, double share) {
    return {glm::mix(from.eye, to.eye, share),
            to.bearing_deg - (1 - share) * std::remainder(to.bearing_deg - from.bearing_deg, 360),
            glm::mix(from.pitch_deg, to.pitch_deg, share),
            glm::mix(from.fov_deg, to.fov_deg, share),
            glm::mix(from.width_m, to.width_m, share),
            glm::mix(from.shift, to.shift, share)};
}

}  // namespace

Navigator::Navigator(const Scene& scene, glm::ivec2 window, const Camera& camera,
                     std::optional<double> eye_height_m)
    : scene_(&scene),
      window_(window),
      camera_(camera),
      eye_height_m_(eye_height_m),
      range_(range_around(scene, camera)),
      clearance_m_(std::clamp(camera.eye.z - scene.land.terrain.z(camera.eye), 0.05, 1.5)) {
    confine();
}

void Navigator::resize(glm::ivec2 window) {
    window_ = window;
    confine();
}

std::pair<glm::dvec3, glm::dvec3> Navigator::ray(glm::dvec2 pixel) const {
    pixel.y = window_.y - pixel.y;
    const glm::dvec3 from = view().point(pixel, 0);
    return {from, glm::normalize(view().point(pixel, 1) - from)};
}

std::optional<Hit> Navigator::pick_at(glm::dvec2 pixel) const {
    const auto [from, direction] = ray(pixel);
    return pick(*scene_, from, direction, 2e6);
}

glm::dvec3 Navigator::grab(glm::dvec2 pixel) {
    const auto [from, direction] = ray(pixel);
    const std::optional<Hit> hit = pick_at(pixel);
    const Box3 site = scene_->everything();
    // The sky, and the plain that runs to the horizon, are taken to be no further off than the site.
    const double reach_m = site.empty() ? 1000 : site.distance(from) + glm::length(site.size()) + 50;
    const double range_m = hit ? glm::distance(from, hit->point) : reach_m / 2;
    pivot_ = from + direction * (camera_.orthographic() ? range_m : std::min(range_m, reach_m));
    return pivot_;
}

Motion Navigator::dragged(glm::dvec2 from, glm::dvec2 to) const {
    if (is_walking()) {
        return {.turn_deg =
                    glm::dvec2(from.x - to.x, to.y - from.y) * glm::degrees(view().metres_per_pixel(1))};
    }
    const auto on_level = [&](glm::dvec2 pixel) -> std::optional<glm::dvec2> {
        const auto [start, direction] = ray(pixel);
        const double range_m = (pivot_.z - start.z) / direction.z;
        return direction.z < -least_dip && range_m > 0
                   ? std::optional(glm::dvec2(start + direction * range_m))
                   : std::nullopt;
    };
    const std::optional<glm::dvec2> held = on_level(from);
    const std::optional<glm::dvec2> reached = on_level(to);
    if (held && reached) {
        return {*held - *reached};
    }
    return stepped(glm::dvec2(from.x - to.x, 3 * (to.y - from.y)) / static_cast<double>(window_.y));
}

Motion Navigator::stepped(glm::dvec2 right_and_ahead) const {
    const double unit_m =
        is_walking() ? stride_m
                     : window_.y * view().metres_per_pixel(std::max(view().depth_of(pivot_), nearest_m));
    return {unit_m * glm::dvec2(right_and_ahead.x * direction_at(camera_.bearing_deg + 90, 0) +
                                right_and_ahead.y * direction_at(camera_.bearing_deg, 0))};
}

void Navigator::move(const Motion& motion) {
    if (tween_) {
        advance(tween_s);
    }
    if (is_walking()) {
        camera_.bearing_deg += motion.turn_deg.x;
        camera_.pitch_deg = std::clamp(camera_.pitch_deg + motion.turn_deg.y, 10.0, 170.0);
        walk(motion.pan_m + stepped({0, 2 * motion.zoom}).pan_m);
    } else {
        const bool was_inside = is_in_a_building();
        camera_.eye += glm::dvec3(motion.pan_m, 0);
        orbit_and_zoom(motion);
        confine();
        // A view that its author put under an arcade, or indoors, may move there.
        if (!was_inside) {
            back_out();
        }
    }
    confine();
}

bool Navigator::is_in_a_building() const {
    constexpr double room_m = 1;
    if (camera_.orthographic() || scene_->bounds.distance(camera_.eye) > room_m) {
        return false;
    }
    return std::ranges::any_of(
        std::array{glm::dvec2(0), glm::dvec2(1, 1), glm::dvec2(1, -1), glm::dvec2(-1, 1), glm::dvec2(-1)},
        [&](glm::dvec2 side) {
            const glm::dvec3 from = camera_.eye + room_m * glm::dvec3(side, -1);
            const std::optional<Hit> above =
                pick(*scene_, from, {0, 0, 1}, scene_->bounds.max.z - from.z + 1);
            return above && above->building;
        });
}

// The camera retreats along its line of sight, so that what it looks at stays where it is in the picture.
void Navigator::back_out() {
    glm::dvec3 back = -camera_.axes()[2];
    back.z = std::max(back.z, 0.1);
    for (int step = 1; step < 200 && is_in_a_building(); ++step) {
        camera_.eye += back * (0.2 * step);
    }
}

void Navigator::orbit_and_zoom(const Motion& motion) {
    const glm::dvec3 seen = (pivot_ - camera_.eye) * camera_.axes();
    const double flattest_deg = std::max(camera_.orthographic() ? 80.0 : 89.0, camera_.pitch_deg);
    camera_.bearing_deg += motion.turn_deg.x;
    camera_.pitch_deg = std::clamp(camera_.pitch_deg + motion.turn_deg.y, 0.0, flattest_deg);

    const double size_m = std::max(camera_.orthographic() ? camera_.width_m : glm::length(seen), 1e-3);
    const double scale = std::clamp(std::exp2(-motion.zoom), std::min(nearest_m / size_m, 1.0),
                                    std::max(range_.size().x / 2 / size_m, 1.0));
    camera_.width_m *= scale;
    camera_.eye = pivot_ - camera_.axes() * seen * scale;
}

void Navigator::walk(glm::dvec2 step_m) {
    // The walker stops short of a wall, and then slides along it.
    for (int turn = 0; turn < 2 && glm::length(step_m) > 1e-6; ++turn) {
        const glm::dvec2 direction = glm::normalize(step_m);
        const std::optional<Hit> wall =
            pick(*scene_, camera_.eye, {direction, 0}, glm::length(step_m) + 20 * shoulder_m);
        const double closing = wall && wall->building ? -glm::dot(glm::dvec3(direction, 0), wall->normal) : 0;
        const double free_m =
            wall && closing > 1e-3
                ? std::max(glm::distance(camera_.eye, wall->point) - shoulder_m / closing, 0.0)
                : glm::length(step_m);
        const glm::dvec2 taken_m = direction * std::min(free_m, glm::length(step_m));
        camera_.eye += glm::dvec3(taken_m, 0);
        step_m -= taken_m;
        if (wall) {
            step_m -= glm::dvec2(wall->normal) * glm::dot(step_m, glm::dvec2(wall->normal));
        }
    }
}

void Navigator::confine() {
    camera_.bearing_deg = std::remainder(camera_.bearing_deg, 360);
    camera_.eye = glm::clamp(camera_.eye, range_.min, range_.max);
    if (camera_.orthographic()) {
        stand_clear(camera_, *scene_, static_cast<double>(window_.x) / window_.y);
        return;
    }
    const double ground_z = scene_->land.terrain.z(camera_.eye);
    camera_.eye.z = eye_height_m_ && !tween_ ? ground_z + *eye_height_m_
                                             : std::max(camera_.eye.z, ground_z + clearance_m_);
}

void Navigator::ease(const Motion& motion) {
    pending_ = easing_left_s_ > 0 ? pending_ + motion : motion;
    easing_left_s_ = pending_ == Motion() ? 0 : easing_s;
}

void Navigator::fly_to(const Camera& camera, std::optional<double> eye_height_m) {
    stop();
    range_.add(camera.eye);
    eye_height_m_ = eye_height_m;
    tween_ = {camera.orthographic() == camera_.orthographic() ? camera_ : camera, camera};
}

bool Navigator::advance(double seconds) {
    if (tween_) {
        tween_->done += seconds / tween_s;
        camera_ = between(tween_->from, tween_->to, glm::smoothstep(0.0, 1.0, tween_->done));
        if (tween_->done >= 1) {
            tween_.reset();
            grab(middle());
        }
        confine();
        return true;
    }
    if (easing_left_s_ <= 0) {
        return false;
    }
    const double kept = std::pow(std::max(1 - seconds / easing_left_s_, 0.0), 3);
    move(pending_ * (1 - kept));
    pending_ = pending_ * kept;
    easing_left_s_ -= seconds;
    return true;
}

}  // namespace sunfield
