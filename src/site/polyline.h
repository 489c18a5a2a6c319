#pragma once

#include <functional>
#include <span>

#include "core/geometry.h"

// These functions walk along lines whose points have a height. Lengths are measured in the plan.

namespace sunfield {

using Polyline = std::vector<glm::dvec3>;

/// A place on a line.
struct Station {
    glm::dvec3 place{0};
    glm::dvec2 ahead{1, 0};  ///< The unit vector along the line.
    double along_m = 0;

    [[nodiscard]] glm::dvec2 left() const { return {-ahead.y, ahead.x}; }

    /// Returns the place that lies that far to the left, or to the right if the distance is negative.
    [[nodiscard]] glm::dvec2 aside(double left_m) const { return glm::dvec2(place) + left() * left_m; }
};

[[nodiscard]] double length_of(std::span<const glm::dvec3> line);

/// Returns the line with points added, so that none is further than `step_m` from the next.
[[nodiscard]] Polyline subdivided(std::span<const glm::dvec3> line, double step_m);

/// Returns a line on the ground with these points, without those that repeat the one before.
[[nodiscard]] Polyline on_the_ground(std::span<const glm::dvec2> points);

/// Calls `visit` at `first_m` from the line's start, and then at every `step_m`.
void for_each_station(std::span<const glm::dvec3> line, double first_m, double step_m,
                      const std::function<void(const Station&)>& visit);

/// Returns the vector to the left of a point of the line that keeps a distance of 1 from both its segments.
/// At a sharp corner it is cut short.
[[nodiscard]] glm::dvec2 mitre_at(std::span<const glm::dvec3> line, std::size_t point);

}  // namespace sunfield
