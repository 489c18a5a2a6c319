#pragma once

#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>

#include <vector>

// A layer of cumulus that repeats sideways. Lengths are in thicknesses of the layer; clouds.frag.glsl repeats
// these numbers.

namespace sunfield {

inline constexpr glm::ivec3 cloud_cells{256, 256, 32};
inline constexpr double cloud_period = 16;
inline constexpr int billow_side = 32;

/// The distance from the nearest cloud, from -0.1 to 0.4; and the fourth root of the share of sunlight that
/// arrives.
using CloudCell = glm::u8vec2;

/// Heaps up spheres until they cover that share of the ground. They are not lit yet.
[[nodiscard]] std::vector<CloudCell> heap_clouds(double coverage, int seed);

/// Carries sunlight down through the layer. The lowest cells then hold the clouds' shadow.
void light_clouds(glm::dvec3 to_sun, std::vector<CloudCell>& cells);

/// A seamless cube of round bumps: the way out of the nearest one, then the distance from its middle.
[[nodiscard]] std::vector<glm::u8vec4> make_billows();

}  // namespace sunfield
