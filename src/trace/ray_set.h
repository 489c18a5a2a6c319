#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// A way toward the sun or a piece of the sky, and the light that passes one crown along it.
struct Ray {
    glm::vec3 direction{0, 0, 1};  ///< One that does not point above the horizon is never lit.
    float through_evergreen = 1;
    float through_deciduous = 1;
};

/// Rays that follow each other and point nearly the same way, so that they can be culled together.
struct RayPacket {
    static constexpr int most = 16;

    alignas(
        64) std::array<std::array<float, most>, 3> directions{};  ///< By axis. Unused places repeat the last.
    alignas(64) std::array<std::array<float, most>, 3> inverses{};  ///< Of those, but never infinite.
    std::size_t first = 0;
    int count = 0;

    [[nodiscard]] std::uint32_t all() const { return (1U << static_cast<unsigned>(count)) - 1; }
};

/// Every ray that each sensor is tested along.
struct RaySet {
    /// The order stays. It is fastest if neighbours in it are neighbours in the sky.
    explicit RaySet(std::vector<Ray> all);

    std::vector<Ray> rays;
    std::vector<RayPacket> packets;
};

/// Ways that share the sky equally, in an order that suits a fan.
[[nodiscard]] const std::vector<glm::vec3>& sky_directions();

}  // namespace sunfield
