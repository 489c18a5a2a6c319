#pragma once

#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>

#include <vector>

// Generates a layer of cumulus that repeats horizontally. Lengths are in thicknesses of the layer. The
// constants here must match those in clouds.frag.glsl.

namespace sunfield {

inline constexpr glm::ivec3 cloud_cells{256, 256, 32};
inline constexpr double cloud_period = 16;
inline constexpr int billow_side = 32;

/// One voxel of the layer. It holds the signed distance to the nearest cloud, from -0.1 to 0.4, and the
/// fourth root of the fraction of sunlight that reaches it.
using CloudCell = glm::u8vec2;

/// Builds clouds from random spheres until they cover the fraction `coverage` of the ground. The cells are
/// unlit until `light_clouds` is called.
[[nodiscard]] std::vector<CloudCell> heap_clouds(double coverage, int seed);

/// Carries sunlight down through the layer. The lowest cells then hold the clouds' shadow.
void light_clouds(glm::dvec3 to_sun, std::vector<CloudCell>& cells);

/// Generates a seamless cube of Worley noise. Each texel holds the direction away from the nearest feature
/// point, then the distance from it.
[[nodiscard]] std::vector<glm::u8vec4> make_billows();

}  // namespace sunfield
