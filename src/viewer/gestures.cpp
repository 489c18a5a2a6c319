#include "viewer/gestures.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr double click_px = 6;
constexpr double double_click_s = 0.35;
constexpr double degrees_per_px = 0.3;

/// A fling takes its speed from this last part of the drag.
constexpr double throw_s = 0.12;

/// How far a held key pans (right and ahead), turns, tilts and zooms the camera in one second.
struct Steering {
    glm::dvec2 step{0};
    glm::dvec2 turn_deg{0};
    double zoom = 0;
};

std::optional<Steering> steering_of(const std::string& key, bool with_shift, bool is_walking) {
    static const std::map<std::string, Steering> steerings{{"w", {{0, 1}}},
                                                           {"s", {{0, -1}}},
                                                           {"a", {{-1, 0}}},
                                                           {"d", {{1, 0}}},
                                                           {"q", {{0, 0}, {-70, 0}}},
                                                           {"e", {{0, 0}, {70, 0}}},
                                                           {"pageup", {{0, 0}, {0, 40}}},
                                                           {"pagedown", {{0, 0}, {0, -40}}},
                                                           {"+", {.zoom = 2}},
                                                           {"=", {.zoom = 2}},
                                                           {"-", {.zoom = -2}}};
    const std::map<std::string, std::string> arrows{
        {"arrowup", with_shift && !is_walking ? "pageup" : "w"},
        {"arrowdown", with_shift && !is_walking ? "pagedown" : "s"},
        {"arrowleft", with_shift || is_walking ? "q" : "a"},
        {"arrowright", with_shift || is_walking ? "e" : "d"}};
    const auto found = steerings.find(arrows.contains(key) ? arrows.at(key) : key);
    if (found == steerings.end()) {
        return std::nullopt;
    }
    Steering steering = found->second;
    steering.step *= !is_walking ? 0.7 : with_shift ? 4 : 1;
    return steering;
}

Motion motion_of(const Steering& steering, Navigator& navigator) {
    navigator.grab(navigator.middle());
    return navigator.stepped(steering.step) + Motion{{0, 0}, steering.turn_deg, steering.zoom};
}

}  // namespace

void Gestures::pointer(const PointerEvent& event, ViewerState& viewer_state) {
    if (event.kind == PointerEvent::Kind::down) {
        press(event, viewer_state);
    } else if (pointers_.contains(event.id) && event.kind == PointerEvent::Kind::move) {
        drag(event, viewer_state.navigator());
    } else if (pointers_.erase(event.id) > 0 && event.kind == PointerEvent::Kind::up) {
        release(event, viewer_state);
    }
}

void Gestures::press(const PointerEvent& event, ViewerState& viewer_state) {
    pointers_[event.id] = event.pixel;
    pressed_ = event;
    is_click_ = pointers_.size() == 1;
    recent_ = {{event.time_s, {}}};
    viewer_state.navigator().stop();
    viewer_state.navigator().grab((pointers_.begin()->second + pointers_.rbegin()->second) / 2.0);
}

void Gestures::drag(const PointerEvent& event, Navigator& navigator) {
    if (is_click_ && glm::distance(event.pixel, pressed_.pixel) < click_px) {
        return;
    }
    is_click_ = false;
    glm::dvec2& from = pointers_.at(event.id);
    Motion motion;
    if (pointers_.size() > 1) {
        motion = pinch(event.id, event.pixel, navigator);
    } else if (pressed_.turns && !navigator.is_walking()) {
        motion.turn_deg = degrees_per_px * glm::dvec2(event.pixel.x - from.x, from.y - event.pixel.y);
    } else {
        motion = navigator.dragged(from, event.pixel);
    }
    navigator.move(motion);
    from = event.pixel;
    recent_.emplace_back(event.time_s, motion);
}

// Two fingers zoom and turn about the point between them, and tilt by moving up or down together.
Motion Gestures::pinch(int id, glm::dvec2 to, const Navigator& navigator) const {
    const glm::dvec2 from = pointers_.at(id);
    const glm::dvec2 other =
        (pointers_.begin()->first == id ? *pointers_.rbegin() : *pointers_.begin()).second;
    const glm::dvec2 before = from - other;
    const glm::dvec2 after = to - other;
    if (glm::length(before) < 1 || glm::length(after) < 1) {
        return {};
    }
    const double zoom = std::log2(glm::length(after) / glm::length(before));
    if (navigator.is_walking()) {
        return {.zoom = zoom};
    }
    const glm::dvec2 middle = (from + other) / 2.0;
    return {navigator.dragged(middle, middle + glm::dvec2((to.x - from.x) / 2, 0)).pan_m,
            {glm::degrees(std::atan2(cross(after, before), glm::dot(after, before))),
             degrees_per_px * (from.y - to.y) / 2},
            zoom};
}

void Gestures::release(const PointerEvent& event, ViewerState& viewer_state) {
    Navigator& navigator = viewer_state.navigator();
    if (!pointers_.empty()) {
        recent_ = {{event.time_s, {}}};
        return;
    }
    if (!is_click_) {
        Motion sum;
        for (; recent_.size() > 1 && recent_.back().first > event.time_s - throw_s; recent_.pop_back()) {
            sum = sum + recent_.back().second;
        }
        navigator.ease(sum *
                       (Navigator::easing_s / 3 / std::max(event.time_s - recent_.back().first, throw_s)));
    } else if (pressed_.turns) {
        return;
    } else if (viewer_state.tool() == Tool::select && event.time_s - last_click_.time_s < double_click_s &&
               glm::distance(event.pixel, last_click_.pixel) < 4 * click_px) {
        const glm::dvec2 toward = navigator.grab(event.pixel) - navigator.camera().eye;
        navigator.ease(navigator.is_walking() ? Motion{toward * std::min(0.8, 40 / glm::length(toward))}
                                              : Motion{.zoom = 1});
    } else {
        viewer_state.click(event.pixel);
        last_click_ = event;
    }
}

void Gestures::wheel(glm::dvec2 pixel, double notches, ViewerState& viewer_state) {
    viewer_state.navigator().grab(pixel);
    viewer_state.navigator().ease({.zoom = 0.35 * std::clamp(notches, -8.0, 8.0)});
}

bool Gestures::key(const std::string& name, bool is_down, ViewerState& viewer_state) {
    const std::optional<Steering> steering =
        steering_of(name, keys_.contains("shift"), viewer_state.navigator().is_walking());
    if (!is_down) {
        // Whether a key gives "+", "=" or "-" depends on Shift, which may have been released first.
        std::erase_if(keys_, [&](const std::string& held) {
            return held == name || held == "+" || held == "=" || held == "-";
        });
    } else if ((steering || name == "shift") && keys_.insert(name).second && steering) {
        viewer_state.navigator().ease(motion_of(*steering, viewer_state.navigator()) *
                                      0.15);  // Even the shortest tap must move the camera.
    }
    return steering.has_value();
}

void Gestures::advance(double seconds, ViewerState& viewer_state) const {
    Navigator& navigator = viewer_state.navigator();
    for (const std::string& key : keys_) {
        if (const std::optional<Steering> steering =
                steering_of(key, keys_.contains("shift"), navigator.is_walking())) {
            navigator.move(motion_of(*steering, navigator) * std::min(seconds, 0.25));
        }
    }
}

}  // namespace sunfield
