#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// A direction toward the sun or a patch of sky, and the transmittance of one tree crown along it.
struct Ray {
    glm::vec3 direction{0, 0, 1};  ///< A ray that does not point above the horizon is never lit.
    float through_evergreen = 1;
    float through_deciduous = 1;
};

/// Consecutive rays that point in nearly the same direction, so that they can be culled together.
struct RayPacket {
    static constexpr int most = 16;

    /// The directions, with one array for each axis. Unused slots repeat the last ray.
    alignas(64) std::array<std::array<float, most>, 3> directions{};
    /// The reciprocals of `directions`, clamped so that they are finite.
    alignas(64) std::array<std::array<float, most>, 3> inverses{};
    std::size_t first = 0;
    int count = 0;

    [[nodiscard]] std::uint32_t all() const { return (1U << static_cast<unsigned>(count)) - 1; }
};

/// The rays that every sensor is tested along, grouped into packets.
struct RaySet {
    /// Keeps the rays in their order. Tracing is fastest if consecutive rays are neighbours in the sky.
    explicit RaySet(std::vector<Ray> all);

    std::vector<Ray> rays;
    std::vector<RayPacket> packets;
};

/// Returns directions that divide the sky into equal solid angles, ordered to make compact packets.
[[nodiscard]] const std::vector<glm::vec3>& sky_directions();

}  // namespace sunfield
