#pragma once

#include "study/heat/patches.h"
#include "study/sunlight/days.h"

namespace sunfield {

/// How a receiver weighs the directions around it.
enum class Receiver : std::uint8_t {
    surface,  ///< By the cosine to its normal.
    person,   ///< By 0.06 from above and from below, and 0.22 from each of four sides.
};

/// The view factors of one receiver. With those of its rays that end on surfaces, they add up to 1.
struct ViewFactors {
    float sky = 0;
    /// The same, with each direction weighted by how far its long-wave radiation falls short of the air's.
    /// The sky is coldest overhead.
    float cold_sky = 0;
    float leaves = 0;
    glm::vec3 toward_leaves{0};  ///< The sum of the rays' directions, each times its part of `leaves`.
    float ray = 0;               ///< The view factor of each ray.
    std::uint32_t first = 0;     ///< Where its rays start among those of its block.
    std::uint32_t count = 0;
};

/// What each of some receivers sees, found once by tracing rays.
class ReceiverViews {
public:
    /// The receivers are stored, and best worked through, in blocks of this many.
    static constexpr std::size_t block_size = 512;

    /// `through` gives the transmittance of the crowns. `rays_from` gives the number of rays for each
    /// receiver.
    ReceiverViews(const Sensors& receivers, Receiver kind, const std::function<int(const Sensor&)>& rays_from,
                  const SurfacePatches& patches, const TraceScene& casters, const Ray& through,
                  const std::function<void(double)>& progress);

    [[nodiscard]] const ViewFactors& operator[](std::size_t receiver) const { return factors_[receiver]; }

    /// Returns what a receiver's rays end on: a patch, or beyond the patches their count plus a `Facing`.
    [[nodiscard]] std::span<const std::uint32_t> seen_by(std::size_t receiver) const {
        return std::span(blocks_[receiver / block_size])
            .subspan(factors_[receiver].first, factors_[receiver].count);
    }

private:
    std::vector<ViewFactors> factors_;
    std::vector<std::vector<std::uint32_t>> blocks_;
};

/// Returns the sky view factor of level ground at a point, among the buildings and the hills but without
/// trees.
[[nodiscard]] float sky_view_at(glm::vec3 point, const TraceScene& casters, int rays);

}  // namespace sunfield
