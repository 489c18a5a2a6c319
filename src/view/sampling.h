#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

// Where each of a picture's samples falls.

namespace sunfield {

/// From the pixel's centre, in pixels. Powers of two cover the pixel evenly; four make a rotated grid.
[[nodiscard]] glm::dvec2 pixel_jitter(int sample, int count);

/// Directions that cover the sun's disc evenly.
[[nodiscard]] glm::dvec3 point_on_sun(glm::dvec3 centre, int sample, int count);

}  // namespace sunfield
