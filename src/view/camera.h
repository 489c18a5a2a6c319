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
    double fov_deg = 30;   ///< The vertical field of view.
    double width_m = 0;    ///< The width of an orthographic view, or 0 for a perspective one.
    /// The lens shift, in half-heights of the picture. It slides the frame up while verticals stay upright.
    double shift = 0;

    [[nodiscard]] bool orthographic() const { return width_m > 0; }

    bool operator==(const Camera&) const = default;

    /// Returns the camera's right, up and forward directions, as columns.
    [[nodiscard]] glm::dmat3 axes() const;

    /// Moves the eye, without turning it, so that `target` lies straight ahead.
    void stand_back(glm::dvec3 target, double distance_m) { eye = target - axes()[2] * distance_m; }
};

/// The rays of one tile of a picture. Pixels count from the tile's lower left corner, and depth is distance
/// along the camera's forward axis.
struct View {
    Camera camera;
    glm::ivec2 picture_size{0};
    glm::ivec2 corner{0};  ///< The tile's lower left corner in the picture.
    glm::ivec2 size{0};    ///< The tile's size, which is the same for every tile.
    glm::dvec2 jitter{0};  ///< The offset of this sample, in pixels.

    /// These two return matrices that map a pixel (x, y, 1) to its ray's origin, and to the ray's advance per
    /// metre of depth.
    [[nodiscard]] glm::dmat3 ray_origins() const;
    [[nodiscard]] glm::dmat3 ray_directions() const;

    [[nodiscard]] glm::dvec3 point(glm::dvec2 pixel, double depth) const;

    /// Projects a point to pixels from the picture's top left corner. Returns nothing behind the camera.
    [[nodiscard]] std::optional<glm::dvec2> place_in_picture(glm::dvec3 point) const;

    [[nodiscard]] double depth_of(glm::dvec3 point) const;
    [[nodiscard]] double metres_per_pixel(double depth) const;
    [[nodiscard]] glm::dmat4 clip_from_world(double near, double far) const;

    /// Returns the point below the eye at z = 0. Shaders measure positions from it, so that floats are
    /// precise enough.
    [[nodiscard]] glm::dvec3 anchor() const { return {camera.eye.x, camera.eye.y, 0}; }

    /// Returns the unjittered view of the whole picture.
    [[nodiscard]] View whole() const { return {camera, picture_size, {0, 0}, picture_size}; }

    /// Returns the view of the whole picture at `scale` times the resolution, up to 2,048 pixels a side.
    [[nodiscard]] View scaled_whole(double scale) const;

    /// Returns the range of depths at which this view sees `box`, which is empty if the box is out of view.
    [[nodiscard]] Box<glm::dvec1> depths_within(const Box3& box) const;
};

/// The six clip planes of a projection, for frustum culling.
class Frustum {
public:
    explicit Frustum(const glm::dmat4& clip_from_world);

    /// Tests a box conservatively: returns false only if none of it is inside.
    [[nodiscard]] bool may_show(const Box3& box) const;

private:
    std::array<glm::dvec4, 6> planes_{};
};

}  // namespace sunfield
