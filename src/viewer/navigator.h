#pragma once

#include <optional>

#include "scene/picking.h"
#include "view/camera.h"

namespace sunfield {

struct Motion {
    glm::dvec2 pan_m{0};
    glm::dvec2 turn_deg{0};  ///< Of the bearing and of the pitch.
    double zoom = 0;         ///< Halvings of the distance to the pivot.

    Motion operator+(const Motion& other) const {
        return {pan_m + other.pan_m, turn_deg + other.turn_deg, zoom + other.zoom};
    }
    Motion operator*(double share) const { return {pan_m * share, turn_deg * share, zoom * share}; }
    bool operator==(const Motion&) const = default;
};

/// Moves a camera as web maps do, or as a person walks, and never lets it under the ground or out of sight of
/// the site. Pixels count from the window's top left corner.
class Navigator {
public:
    /// How long an eased motion takes. It starts at three times its mean speed.
    static constexpr double easing_s = 0.5;

    /// With an eye height, it walks. The scene must outlive this.
    Navigator(const Scene& scene, glm::ivec2 window, const Camera& camera,
              std::optional<double> eye_height_m);

    void resize(glm::ivec2 window);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] View view() const { return View{camera_, window_}.whole(); }
    [[nodiscard]] std::optional<double> eye_height_m() const { return eye_height_m_; }
    [[nodiscard]] bool is_walking() const { return eye_height_m_.has_value(); }

    [[nodiscard]] bool is_under_way() const { return tween_ || easing_left_s_ > 0; }

    /// Where a flight will end, or else the camera.
    [[nodiscard]] const Camera& destination() const { return tween_ ? tween_->to : camera_; }

    /// The pixel that the camera points at.
    [[nodiscard]] glm::dvec2 middle() const {
        return glm::dvec2(window_) * glm::dvec2(1, 1 + camera_.shift) / 2.0;
    }

    [[nodiscard]] std::optional<Hit> pick_at(glm::dvec2 pixel) const;

    /// Makes what shows at a pixel the pivot of turns and zooms, and returns it.
    glm::dvec3 grab(glm::dvec2 pixel);

    /// The motion that carries the pivot, or a walker's view, along with a pointer.
    [[nodiscard]] Motion dragged(glm::dvec2 from, glm::dvec2 to) const;

    /// The motion that goes right and ahead by shares of the window's height, or a walker's by as many
    /// strides.
    [[nodiscard]] Motion stepped(glm::dvec2 right_and_ahead) const;

    void move(const Motion& motion);
    void ease(const Motion& motion);
    void stop() { easing_left_s_ = 0; }
    void fly_to(const Camera& camera, std::optional<double> eye_height_m);

    /// False if nothing moved.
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

    const Scene* scene_;
    glm::ivec2 window_;
    Camera camera_;
    std::optional<double> eye_height_m_;
    Box3 range_;          ///< Where the eye may go.
    double clearance_m_;  ///< Above the ground. Less than usual only if the camera starts lower.
    glm::dvec3 pivot_{0};
    Motion pending_;
    double easing_left_s_ = 0;
    std::optional<CameraTween> tween_;
};

}  // namespace sunfield
