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

/// Works like `choose_sides` for faces that are each wound at random. It first makes neighbours agree.
[[nodiscard]] std::vector<Side> orient_faces(std::span<const glm::dvec3> points, std::vector<Corners> faces);

/// Gives each point the index of the first point at the same place.
[[nodiscard]] Corners weld(std::span<const glm::dvec3> points);

}  // namespace sunfield
