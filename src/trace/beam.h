#pragma once

#include "trace/ray_set.h"
#include "trace/trace_scene.h"

namespace sunfield {

/// Traces a ray set from up to 64 sensors that lie close together. Each answer is the one that a single ray
/// would give, but a box or a triangle is tested once for all the sensors and a whole packet of rays. Sensors
/// are tested one by one only where the edge of a shadow passes among them, or among fine detail: see Fan.
class Beam {
public:
    static constexpr int lanes = 64;

    /// One value for each sensor, aligned for SIMD.
    template <class Value>
    struct alignas(64) Lanes : std::array<Value, lanes> {};

    /// Resets the beam for new sensors. Only the rays that point down, or behind a sensor's face, start out
    /// dark. `ray_set` must outlive its use by the beam.
    void aim(const RaySet& ray_set, std::span<const glm::vec3> places, std::span<const glm::vec3> normals);

    /// Darkens the rays that the opaque triangles block.
    void meet(const TriangleSet& triangles);
    /// For each packet and sensor, a mask of the rays that are blocked.
    using Darkness = std::vector<Lanes<std::uint32_t>>;

    [[nodiscard]] const Darkness& darkness() const { return dark_; }

    /// Replaces what is blocked, in a beam that has been aimed and has met no crown and no glass.
    void set_darkness(const Darkness& darkness);

    /// Dims the rays that pass through the crowns of trees.
    void meet_crowns(const TraceScene& casters);

    /// Dims the rays that pass through the glass among the triangles.
    void meet_glass(const TriangleSet& triangles);

    /// Fills `shares` with the fraction of light that reaches each sensor along one ray of a packet. Returns
    /// false, and leaves `shares` alone, if the ray is blocked for every sensor.
    [[gnu::always_inline]] bool light(std::size_t packet, int ray, Lanes<float>& shares) const {
        if ((all_dark_[packet] >> ray & 1U) != 0) {
            return false;
        }
        const Lanes<std::uint32_t>& dark = dark_[packet];
        for (int lane = 0; lane < lanes; ++lane) {
            shares[lane] = static_cast<float>(static_cast<int>(~dark[lane] >> ray & 1U));
        }
        if (is_dappled(packet)) {
            const Lanes<float>& through = through_[dappled_at_[packet] + ray];
            for (int lane = 0; lane < lanes; ++lane) {
                shares[lane] *= through[lane];
            }
        }
        return true;
    }

    /// Calls `take` with the index of each ray that lights any sensor, and the fractions that `light` gives.
    void for_each_lit(auto take) const {
        Lanes<float> shares{};
        for (std::size_t i = 0; i < dark_.size(); ++i) {
            for (int ray = 0; ray < ray_set_->packets[i].count; ++ray) {
                if (light(i, ray, shares)) {
                    take(ray_set_->packets[i].first + ray, shares);
                }
            }
        }
    }

    /// Returns a mask for each sensor, with a bit set for each ray of the packet along which at least half of
    /// the light gets through.
    [[nodiscard]] Lanes<std::uint32_t> sunlit(std::size_t packet) const;

    /// Returns whether a tree's crown or glass may dim any ray of the packet.
    [[nodiscard]] bool is_dappled(std::size_t packet) const { return dappled_at_[packet] >= 0; }

    /// Returns the sensors' normals, with one array for each axis. Unused lanes repeat the first sensor.
    [[nodiscard]] const std::array<Lanes<float>, 3>& normals() const { return normals_; }

    /// How many times a packet has been tested against a box since the beam was aimed, for all the sensors
    /// at once and for one alone. The time of tracing follows these.
    struct Tests {
        std::size_t of_beams = 0;
        std::size_t of_fans = 0;
    };

    [[nodiscard]] Tests tests() const { return tests_; }

private:
    /// A mask with one bit for each of the 64 packets from `batch_` on.
    using Packets = std::uint64_t;

    void sweep(const Bvh& bvh, const auto& leaf);
    /// If the tree is that of a `chunk`, its fine parts are met as fans, and not passed to `leaf`.
    void descend(const Bvh::Node* root, Packets wanted, const auto& leaf,
                 const TriangleChunk* chunk = nullptr);
    [[nodiscard]] bool is_too_fine(const Bvh::Node& node) const;
    void meet_as_fans(const TriangleChunk& chunk, const Bvh::Node& node, Packets packets);
    void for_each_side(const Facet& facet, const auto& take) const;
    /// Returns the shares of one ray that get through what only dims it.
    Lanes<float>& through(std::size_t packet, int ray);
    void meet_pane(const Pane& pane, Packets packets);
    void meet_facet(const Facet& facet, Packets packets);
    void meet_crown(const Crown& crown, Packets packets);

    const RaySet* ray_set_ = nullptr;
    std::size_t sensors_ = 0;
    Tests tests_;
    glm::vec3 centre_{0};
    glm::vec3 half_{0};
    std::array<Lanes<float>, 3> places_{};  ///< The sensors' positions relative to `centre_`.
    std::array<Lanes<float>, 3> normals_{};
    std::vector<Lanes<std::uint32_t>> dark_;  ///< For each packet and sensor, a mask of the blocked rays.
    std::vector<std::uint32_t> all_dark_;     ///< For each packet, the rays blocked for every sensor.
    std::vector<int> dappled_at_;             ///< For each packet, its first index in `through_`, or -1.
    std::vector<Lanes<float>> through_;
    std::size_t batch_ = 0;
    Packets open_ = 0;  ///< The packets of this batch in which some sensor still has light.
};

}  // namespace sunfield
