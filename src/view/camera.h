#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <optional>

#include "core/geometry.h"

namespace sunfield {

struct Camera {
    glm::dvec3 eye{0};
    double bearing_deg = 0;
    double pitch_deg = 0;  ///< 0 looks straight down, 90 at the horizon.
    double fov_deg = 30;   ///< Vertical.
    double width_m = 0;    ///< Above zero, the view is orthographic and this wide.
    double shift =
        0;  ///< Slides the picture up, in half-heights, as a lens that keeps verticals upright does.

    [[nodiscard]] bool orthographic() const { return width_m > 0; }

    bool operator==(const Camera&) const = default;

    /// Columns: right, up and forward.
    [[nodiscard]] glm::dmat3 axes() const;

    /// Moves the eye, without turning it, so that `target` lies straight ahead.
    void stand_back(glm::dvec3 target, double distance_m) { eye = target - axes()[2] * distance_m; }
};

/// The rays of one tile of a picture. Pixels count from the tile's lower left corner, and depth is distance
/// along the camera's forward axis.
struct View {
    Camera camera;
    glm::ivec2 picture_size{0};
    glm::ivec2 corner{0};  ///< Of this tile, in the picture.
    glm::ivec2 size{0};    ///< The same for every tile.
    glm::dvec2 jitter{0};  ///< In pixels.

    /// These two take (x, y, 1) to a ray's start, and to its advance per metre of depth.
    [[nodiscard]] glm::dmat3 ray_origins() const;
    [[nodiscard]] glm::dmat3 ray_directions() const;

    [[nodiscard]] glm::dvec3 point(glm::dvec2 pixel, double depth) const;

    /// Where a point shows, in pixels from the picture's top left corner. Nothing if it is behind the camera.
    [[nodiscard]] std::optional<glm::dvec2> place_in_picture(glm::dvec3 point) const;

    [[nodiscard]] double depth_of(glm::dvec3 point) const;
    [[nodiscard]] double metres_per_pixel(double depth) const;
    [[nodiscard]] glm::dmat4 clip_from_world(double near, double far) const;

    /// Shaders measure positions from here, the ground below the eye, so that floats are precise enough.
    [[nodiscard]] glm::dvec3 anchor() const { return {camera.eye.x, camera.eye.y, 0}; }

    /// The unjittered view of the whole picture.
    [[nodiscard]] View whole() const { return {camera, picture_size, {0, 0}, picture_size}; }

    /// The same with fewer pixels: `scale` times as many a side, but never a poster.
    [[nodiscard]] View scaled_whole(double scale) const;

    /// The depths at which this view sees any of `box`; empty if it sees none.
    [[nodiscard]] Box<glm::dvec1> depths_within(const Box3& box) const;
};

/// What a projection can show.
class Frustum {
public:
    explicit Frustum(const glm::dmat4& clip_from_world);

    /// False only if none of `box` is inside.
    [[nodiscard]] bool may_show(const Box3& box) const;

private:
    std::array<glm::dvec4, 6> planes_{};
};

}  // namespace sunfield
