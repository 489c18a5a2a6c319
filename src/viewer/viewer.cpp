#include "viewer/viewer.h"

#include <fmt/format.h>

#include <algorithm>

#include "viewer/controls.h"

namespace sunfield {

Viewer::Viewer(SceneBundle bundle, glm::ivec2 window, glm::ivec2 pixels, bool is_software)
    : viewer_state_(std::move(bundle), glm::max(window, 1)),
      progressive_renderer_(is_software),
      pixels_(pixels) {
    progressive_renderer_.load(viewer_state_);
}

void Viewer::replace(SceneBundle bundle) {
    ViewerState next(std::move(bundle), viewer_state_.navigator().view().size);
    next.carry_on_from(viewer_state_);
    viewer_state_ = std::move(next);
    progressive_renderer_.load(viewer_state_);
}

void Viewer::resize(glm::ivec2 window, glm::ivec2 pixels) {
    window = glm::max(window, 1);
    if (std::exchange(pixels_, pixels) != pixels || window != viewer_state_.navigator().view().size) {
        viewer_state_.resize(window);
    }
}

bool Viewer::key(const std::string& name, bool is_down) {
    return gestures_.key(name, is_down, viewer_state_) || (is_down && press_shortcut(viewer_state_, name));
}

glm::ivec2 Viewer::picture_size() const {
    const double longest = longest_side_;
    const double scale = std::min(longest / std::max({pixels_.x, pixels_.y, 1}), 1.0);
    return glm::max(glm::ivec2(glm::round(glm::dvec2(pixels_) * scale)), 16);
}

bool Viewer::tick(double now_s) {
    const double seconds = is_busy_ ? std::max(now_s - ticked_s_, 0.0) : 1.0 / 60;
    ticked_s_ = now_s;
    gestures_.advance(seconds, viewer_state_);
    progressive_renderer_.load(viewer_state_);
    const bool drew =
        progressive_renderer_.work(viewer_state_, viewer_state_.advance(seconds), picture_size(), now_s);
    is_busy_ = progressive_renderer_.is_busy() || gestures_.is_steering() || viewer_state_.moves_streaks();
    return drew;
}

void Viewer::finish() {
    viewer_state_.advance(0);
    progressive_renderer_.load(viewer_state_);
    progressive_renderer_.finish(viewer_state_, picture_size());
}

bool Viewer::show() const {
    if (progressive_renderer_.has_picture()) {
        progressive_renderer_.renderer().show(pixels_);
    }
    return progressive_renderer_.has_picture();
}

void Viewer::hold_still() {
    viewer_state_.play = Play::paused;
    viewer_state_.animates = false;
}

Assignments Viewer::as_settings() const {
    const glm::ivec2 size = picture_size();
    return viewer_state_.as_settings() + Assignments{{"picture.size", fmt::format("{}x{}", size.x, size.y)}};
}

}  // namespace sunfield
