#include "view/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

/// Returns the offset of the tile's corner from the camera's axis, in pixels.
glm::dvec2 corner_from_axis(const View& view) {
    const glm::dvec2 half = glm::dvec2(view.picture_size) / 2.0;
    return glm::dvec2(view.corner) + view.jitter - half + glm::dvec2(0, view.camera.shift * half.y);
}

/// Returns the matrix that maps a pixel (x, y, 1) to its offset from the axis, at a depth of one metre.
glm::dmat3 spread(const View& view) {
    const glm::dmat3 axes = view.camera.axes() * view.metres_per_pixel(1);
    return {axes[0], axes[1], axes * glm::dvec3(corner_from_axis(view), 0)};
}

/// Returns the frustum's four side planes, each of which is positive on the inside.
std::array<glm::dvec4, 4> side_planes(const glm::dmat4& clip_from_world) {
    const glm::dvec4 x = glm::row(clip_from_world, 0);
    const glm::dvec4 y = glm::row(clip_from_world, 1);
    const glm::dvec4 w = glm::row(clip_from_world, 3);
    return {w + x, w - x, w + y, w - y};
}

std::vector<glm::dvec3> clipped(const std::vector<glm::dvec3>& polygon, glm::dvec4 plane) {
    std::vector<glm::dvec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3 from = polygon[i];
        const glm::dvec3 to = polygon[(i + 1) % polygon.size()];
        const double before = glm::dot(plane, glm::dvec4(from, 1));
        const double after = glm::dot(plane, glm::dvec4(to, 1));
        if (before >= 0) {
            kept.push_back(from);
        }
        if ((before >= 0) != (after >= 0)) {
            kept.push_back(glm::mix(from, to, before / (before - after)));
        }
    }
    return kept;
}

}  // namespace

glm::dmat3 Camera::axes() const {
    return {direction_at(bearing_deg + 90, 0), direction_at(bearing_deg, pitch_deg),
            direction_at(bearing_deg, pitch_deg - 90)};
}

glm::dmat3 View::ray_origins() const {
    glm::dmat3 origins = camera.orthographic() ? spread(*this) : glm::dmat3(0);
    origins[2] += camera.eye;
    return origins;
}

glm::dmat3 View::ray_directions() const {
    glm::dmat3 directions = camera.orthographic() ? glm::dmat3(0) : spread(*this);
    directions[2] += camera.axes()[2];
    return directions;
}

glm::dvec3 View::point(glm::dvec2 pixel, double depth) const {
    return (ray_origins() + ray_directions() * depth) * glm::dvec3(pixel, 1);
}

std::optional<glm::dvec2> View::place_in_picture(glm::dvec3 point) const {
    const glm::dvec3 seen = (point - camera.eye) * camera.axes();
    if (seen.z <= 0) {
        return std::nullopt;
    }
    return glm::dvec2(seen.x, -seen.y) / metres_per_pixel(seen.z) +
           glm::dvec2(picture_size) * glm::dvec2(1, 1 + camera.shift) / 2.0;
}

View View::scaled_whole(double scale) const {
    scale = std::min(scale, 2048.0 / std::max(picture_size.x, picture_size.y));
    return View{camera, glm::max(glm::ivec2(glm::round(glm::dvec2(picture_size) * scale)), 1)}.whole();
}

double View::depth_of(glm::dvec3 point) const {
    return glm::dot(point - camera.eye, camera.axes()[2]);
}

double View::metres_per_pixel(double depth) const {
    return camera.orthographic() ? camera.width_m / picture_size.x
                                 : 2 * depth * std::tan(glm::radians(camera.fov_deg) / 2) / picture_size.y;
}

glm::dmat4 View::clip_from_world(double near, double far) const {
    const glm::dvec2 low = corner_from_axis(*this) * metres_per_pixel(near);
    const glm::dvec2 high = low + glm::dvec2(size) * metres_per_pixel(near);
    const glm::dmat4 lens = camera.orthographic() ? glm::ortho(low.x, high.x, low.y, high.y, near, far)
                                                  : glm::frustum(low.x, high.x, low.y, high.y, near, far);
    const glm::dmat3 axes = camera.axes();
    return lens *
           glm::translate(glm::dmat4(glm::transpose(glm::dmat3(axes[0], axes[1], -axes[2]))), -camera.eye);
}

Box<glm::dvec1> View::depths_within(const Box3& box) const {
    constexpr std::array<std::array<int, 4>, 6> faces{
        {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}};
    const std::array<glm::dvec3, 8> points = corners(box);
    Box<glm::dvec1> depths;
    for (const auto& [a, b, c, d] : faces) {
        std::vector<glm::dvec3> polygon{points.at(a), points.at(b), points.at(c), points.at(d)};
        for (const glm::dvec4 plane : side_planes(clip_from_world(1, 2))) {
            polygon = clipped(polygon, plane);
        }
        for (const glm::dvec3 corner_seen : polygon) {
            depths.add(glm::dvec1(depth_of(corner_seen)));
        }
    }
    if (box.distance(camera.eye) == 0) {
        depths.add(glm::dvec1(0));
    }
    return depths;
}

Frustum::Frustum(const glm::dmat4& clip_from_world) {
    std::ranges::copy(side_planes(clip_from_world), planes_.begin());
    planes_[4] = glm::row(clip_from_world, 3) + glm::row(clip_from_world, 2);
    planes_[5] = glm::row(clip_from_world, 3) - glm::row(clip_from_world, 2);
}

bool Frustum::may_show(const Box3& box) const {
    return std::ranges::all_of(planes_, [&](glm::dvec4 plane) {
        const glm::dvec3 normal(plane);
        return glm::dot(normal, box.centre()) + glm::dot(glm::abs(normal), box.size()) / 2 + plane.w >= 0;
    });
}

}  // namespace sunfield
