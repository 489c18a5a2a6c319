#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sunfield {

/// The indices of a polygon's points, in order.
using Corners = std::vector<std::uint32_t>;

/// What to do with a face so that its surface is single-sided and faces outward.
enum class Side : std::uint8_t { kept, reversed, dropped };

/// Finds the faces that repeat another in reverse, as a two-sided export writes them, and the solids that are
/// inside out. The two faces along which solids touch, and those of a cavity, are kept as they are.
/// The z axis of `points` must point up.
[[nodiscard]] std::vector<Side> choose_sides(std::span<const glm::dvec3> points, std::vector<Corners> faces);

}  // namespace sunfield
