#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.h"
#include "core/simd.h"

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

/// Boxes that cull rays grow by this much, which allows for the rounding of floats.
inline constexpr float box_margin_m = 2e-3F;

/// Returns those of the `wanted` packets in which a ray that is not `dark` meets a box. The rays start at the
/// origin. It is always inlined, so that it uses the widest vectors that its caller is compiled for.
[[gnu::always_inline]] inline std::uint64_t packets_reaching(glm::vec3 low, glm::vec3 high,
                                                             const RayPacket* packets,
                                                             const std::uint32_t* dark,
                                                             std::uint64_t wanted) {
    for (std::uint64_t left = wanted; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const auto& [x, y, z] = packets[bit].inverses;
        std::uint32_t meeting = 0;
#pragma GCC unroll 1
        for (int ray = 0; ray < RayPacket::most; ++ray) {
            const float near_in_plan =
                larger(smaller(low.x * x[ray], high.x * x[ray]), smaller(low.y * y[ray], high.y * y[ray]));
            const float far_in_plan =
                smaller(larger(low.x * x[ray], high.x * x[ray]), larger(low.y * y[ray], high.y * y[ray]));
            const float near_in_height = larger(low.z * z[ray], 0.F);
            const float near = larger(near_in_plan, near_in_height);
            const float far = smaller(far_in_plan, high.z * z[ray]);
            meeting |= (near <= far ? 1U : 0U) << ray;
        }
        wanted ^= static_cast<std::uint64_t>((meeting & ~dark[bit]) == 0) << bit;
    }
    return wanted;
}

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
