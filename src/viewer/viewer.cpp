#include "viewer/viewer.h"

#include <fmt/core.h>

#include <algorithm>

#include "viewer/controls.h"

namespace sunfield {

Viewer::Viewer(Exhibit exhibit, glm::ivec2 window, glm::ivec2 pixels, bool is_software)
    : visit_(std::move(exhibit), glm::max(window, 1)), easel_(is_software), pixels_(pixels) {
    easel_.load(visit_.exhibit().scene);
}

void Viewer::replace(Exhibit exhibit) {
    Visit next(std::move(exhibit), visit_.navigator().view().size);
    next.carry_on_from(visit_);
    visit_ = std::move(next);
    easel_.load(visit_.exhibit().scene);
}

void Viewer::resize(glm::ivec2 window, glm::ivec2 pixels) {
    window = glm::max(window, 1);
    if (std::exchange(pixels_, pixels) != pixels || window != visit_.navigator().view().size) {
        visit_.resize(window);
    }
}

bool Viewer::key(const std::string& name, bool is_down) {
    return gestures_.key(name, is_down, visit_) || (is_down && press_shortcut(visit_, name));
}

glm::ivec2 Viewer::picture_size() const {
    constexpr double longest = 4096;  // The largest target that phones have.
    const double scale = std::min(longest / std::max({pixels_.x, pixels_.y, 1}), 1.0);
    return glm::max(glm::ivec2(glm::round(glm::dvec2(pixels_) * scale)), 16);
}

bool Viewer::tick(double now_s) {
    const double seconds = is_busy_ ? std::max(now_s - ticked_s_, 0.0) : 1.0 / 60;
    ticked_s_ = now_s;
    gestures_.advance(seconds, visit_);
    const bool drew = easel_.work(visit_, visit_.advance(seconds), picture_size(), now_s);
    is_busy_ = easel_.is_busy() || gestures_.is_steering();
    return drew;
}

void Viewer::finish() {
    visit_.advance(0);
    easel_.finish(visit_, picture_size());
}

bool Viewer::show() const {
    if (easel_.has_picture()) {
        easel_.renderer().show(pixels_);
    }
    return easel_.has_picture();
}

void Viewer::hold_still() {
    visit_.play = Play::paused;
    visit_.animates = false;
}

Assignments Viewer::as_settings() const {
    const glm::ivec2 size = picture_size();
    return visit_.as_settings() + Assignments{{"picture.size", fmt::format("{}x{}", size.x, size.y)}};
}

}  // namespace sunfield
