#pragma once

#include "viewer/gestures.h"
#include "viewer/progressive_renderer.h"

namespace sunfield {

/// All of a live view but its window. A shell passes on events, calls `tick` until nothing is busy, and shows
/// the controls. An OpenGL context must be current throughout its use.
class Viewer {
public:
    /// `window` is in the pixels that pointers count in, and `pixels` in those of the screen.
    Viewer(SceneBundle bundle, glm::ivec2 window, glm::ivec2 pixels, bool is_software);

    /// Shows another version of the site, from the same place. If it throws InputError, the old one stays.
    void replace(SceneBundle bundle);

    void resize(glm::ivec2 window, glm::ivec2 pixels);

    void pointer(const PointerEvent& event) { gestures_.pointer(event, viewer_state_); }
    void wheel(glm::dvec2 pixel, double notches) { Gestures::wheel(pixel, notches, viewer_state_); }

    /// See `Gestures::key`. False if the key means nothing here.
    bool key(const std::string& name, bool is_down);
    void release_keys() { gestures_.release_keys(); }

    [[nodiscard]] ViewerState& viewer_state() { return viewer_state_; }
    [[nodiscard]] const ViewerState& viewer_state() const { return viewer_state_; }

    /// Call after any event, and again soon while `is_busy`. True if there is a new picture to show.
    bool tick(double now_s);
    [[nodiscard]] bool is_busy() const { return is_busy_; }

    /// Draws the final picture at once.
    void finish();

    /// Whether the camera is still on its way.
    [[nodiscard]] bool is_moving() const {
        return gestures_.is_steering() || viewer_state_.navigator().is_under_way();
    }

    /// Stretches the picture over the window, and leaves that bound. False if there is none yet.
    bool show() const;

    /// Stops whatever moves by itself, so that the picture becomes final.
    void hold_still();
    [[nodiscard]] Image screenshot() const { return progressive_renderer_.renderer().fetch(); }

    /// What the author's settings need added, for `render` to draw this picture.
    [[nodiscard]] Assignments as_settings() const;

private:
    [[nodiscard]] glm::ivec2 picture_size() const;

    ViewerState viewer_state_;
    Gestures gestures_;
    ProgressiveRenderer progressive_renderer_;
    glm::ivec2 pixels_;
    double ticked_s_ = 0;
    bool is_busy_ = false;
};

}  // namespace sunfield
