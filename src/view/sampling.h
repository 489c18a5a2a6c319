#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

// Sample patterns for antialiasing and soft shadows.

namespace sunfield {

/// Returns a sample's offset from the pixel's centre, in pixels. A `count` that is a power of two covers the
/// pixel evenly, and four samples make a rotated grid.
[[nodiscard]] glm::dvec2 pixel_jitter(int sample, int count);

/// Returns one of `count` directions that cover the sun's disc evenly.
[[nodiscard]] glm::dvec3 point_on_sun(glm::dvec3 centre, int sample, int count);

}  // namespace sunfield
