#pragma once

#include <algorithm>

#include "render/gl/driver.h"
#include "viewer/gestures.h"
#include "viewer/progressive_renderer.h"

namespace sunfield {

/// The interactive viewer, without its window. A front end passes on events, calls `tick` until the viewer is
/// no longer busy, and shows the controls. An OpenGL context must be current throughout its use.
class Viewer {
public:
    /// `window` is the size in pointer (logical) pixels, and `pixels` the size in physical screen pixels.
    Viewer(SceneBundle bundle, glm::ivec2 window, glm::ivec2 pixels, bool is_software);

    /// Shows another version of the site from the same viewpoint. If it throws InputError, the old version
    /// stays.
    void replace(SceneBundle bundle);

    void resize(glm::ivec2 window, glm::ivec2 pixels);

    void pointer(const PointerEvent& event) { gestures_.pointer(event, viewer_state_); }
    void wheel(glm::dvec2 pixel, double notches) { Gestures::wheel(pixel, notches, viewer_state_); }

    /// Handles a key, named as for `Gestures::key`. Returns false if the viewer has no use for it.
    bool key(const std::string& name, bool is_down);
    void release_keys() { gestures_.release_keys(); }

    [[nodiscard]] ViewerState& viewer_state() { return viewer_state_; }
    [[nodiscard]] const ViewerState& viewer_state() const { return viewer_state_; }

    /// Advances motion and drawing. Call it after any event, and again soon while `is_busy`. Returns true if
    /// there is a new picture to show.
    bool tick(double now_s);
    [[nodiscard]] bool is_busy() const { return is_busy_; }

    /// Draws the final picture at once.
    void finish();

    /// Returns whether the camera is still moving.
    [[nodiscard]] bool is_moving() const {
        return gestures_.is_steering() || viewer_state_.navigator().is_under_way();
    }

    /// Stretches the picture over the window's framebuffer, and leaves that bound. Returns false if there is
    /// no picture yet.
    bool show() const;

    /// Stops whatever moves by itself, so that the picture becomes final.
    void hold_still();
    [[nodiscard]] Image screenshot() const { return progressive_renderer_.renderer().fetch(); }

    /// Returns the settings to add to the site's own so that `render` draws this picture.
    [[nodiscard]] Assignments as_settings() const;

private:
    [[nodiscard]] glm::ivec2 picture_size() const;

    ViewerState viewer_state_;
    Gestures gestures_;
    ProgressiveRenderer progressive_renderer_;
    glm::ivec2 pixels_;
    int longest_side_ =
        std::min(gl::largest_texture(), 4096);  ///< A larger picture would exhaust a phone's memory.
    double ticked_s_ = 0;
    bool is_busy_ = false;
};

}  // namespace sunfield
