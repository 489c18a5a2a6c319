#pragma once

#include <optional>

#include "scene/picking.h"
#include "view/camera.h"

namespace sunfield {

/// A change of the camera: a pan, a turn and a zoom.
struct Motion {
    glm::dvec2 pan_m{0};
    glm::dvec2 turn_deg{0};  ///< The changes of bearing and of pitch.
    double zoom = 0;         ///< How many times the distance to the pivot is halved.

    Motion operator+(const Motion& other) const {
        return {pan_m + other.pan_m, turn_deg + other.turn_deg, zoom + other.zoom};
    }
    Motion operator*(double share) const { return {pan_m * share, turn_deg * share, zoom * share}; }
    bool operator==(const Motion&) const = default;
};

/// Moves a camera as web maps do, or as a person walks, and never lets it go under the ground, into a
/// building or out of sight of the site. Pixels count from the window's top left corner.
class Navigator {
public:
    /// The duration of an eased motion, which starts at three times its mean speed.
    static constexpr double easing_s = 0.5;

    /// Starts in walking mode if an eye height is given. The scene must outlive the navigator.
    Navigator(const Scene& scene, glm::ivec2 window, const Camera& camera,
              std::optional<double> eye_height_m);

    void resize(glm::ivec2 window);

    /// Goes on in another scene of the same site.
    void set_scene(const Scene& scene) { scene_ = &scene; }

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] View view() const { return View{camera_, window_}.whole(); }
    [[nodiscard]] std::optional<double> eye_height_m() const { return eye_height_m_; }
    [[nodiscard]] bool is_walking() const { return eye_height_m_.has_value(); }

    [[nodiscard]] bool is_under_way() const { return tween_ || easing_left_s_ > 0; }

    /// Returns the camera at the end of the current `fly_to`, or the current camera if there is none.
    [[nodiscard]] const Camera& destination() const { return tween_ ? tween_->to : camera_; }

    /// Returns the pixel that the camera points at, allowing for lens shift.
    [[nodiscard]] glm::dvec2 middle() const {
        return glm::dvec2(window_) * glm::dvec2(1, 1 + camera_.shift) / 2.0;
    }

    [[nodiscard]] std::optional<Hit> pick_at(glm::dvec2 pixel) const;

    /// Makes the point seen at `pixel` the pivot of turns and zooms, and returns that point.
    glm::dvec3 grab(glm::dvec2 pixel);

    /// Returns the motion that makes the pivot, or the view when walking, follow a dragged pointer.
    [[nodiscard]] Motion dragged(glm::dvec2 from, glm::dvec2 to) const;

    /// Returns the motion that pans right and ahead by fractions of the window's height or, when walking, by
    /// that many strides.
    [[nodiscard]] Motion stepped(glm::dvec2 right_and_ahead) const;

    void move(const Motion& motion);
    void ease(const Motion& motion);
    void stop() { easing_left_s_ = 0; }
    void fly_to(const Camera& camera, std::optional<double> eye_height_m);

    /// Advances the current flight or eased motion by `seconds`. Returns false if nothing moved.
    bool advance(double seconds);

private:
    struct CameraTween {
        Camera from;
        Camera to;
        double done = 0;
    };

    [[nodiscard]] std::pair<glm::dvec3, glm::dvec3> ray(glm::dvec2 pixel) const;
    void orbit_and_zoom(const Motion& motion);
    void walk(glm::dvec2 step_m);
    void confine();
    [[nodiscard]] bool is_in_a_building() const;
    void back_out();

    const Scene* scene_;
    glm::ivec2 window_;
    Camera camera_;
    std::optional<double> eye_height_m_;
    Box3 range_;  ///< The box that the eye must stay within.
    /// The eye's least height above the ground. It is less than usual only if the camera starts lower.
    double clearance_m_;
    glm::dvec3 pivot_{0};
    Motion pending_;
    double easing_left_s_ = 0;
    std::optional<CameraTween> tween_;
};

}  // namespace sunfield
