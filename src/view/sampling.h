#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "view/camera.h"

// Sample patterns for antialiasing and soft shadows.

namespace sunfield {

/// Returns a sample's offset from the pixel's centre, in pixels. A `count` that is a power of two covers the
/// pixel evenly, and four samples make a rotated grid.
[[nodiscard]] glm::dvec2 pixel_jitter(int sample, int count);

/// Returns one of `count` directions that cover the sun's disc evenly.
[[nodiscard]] glm::dvec3 point_on_sun(glm::dvec3 centre, int sample, int count);

/// Returns the view from one of `count` points that cover a thin lens evenly. What lies `focus_m` ahead stays
/// where it is in the picture. The lens is that of a full-frame camera with the view's field.
[[nodiscard]] View through_lens(View view, double f_number, double focus_m, int sample, int count);

}  // namespace sunfield
