#pragma once

#include "trace/ray_set.h"
#include "trace/trace_scene.h"

namespace sunfield {

/// Finds what the rays of a fan meet, from up to 64 sensors that lie close together. Each answer is the one
/// that a single ray would give; but a box or a triangle is tested once for all the sensors and a whole
/// sheaf, and one by one only where the edge of its shadow passes among them.
class Beam {
public:
    static constexpr int lanes = 64;

    /// A value for each sensor.
    template <class Value>
    struct alignas(64) Lanes : std::array<Value, lanes> {};

    /// Starts afresh: only the rays that point down, or behind a sensor's face, are dark. The fan must
    /// outlive this.
    void aim(const RaySet& ray_set, std::span<const glm::vec3> places, std::span<const glm::vec3> normals);

    void meet(const TriangleSet& triangles);
    void meet_crowns(const TraceScene& casters);

    /// The share of each sensor's light that gets through along a ray of a sheaf. False if that is none at
    /// all.
    bool light(std::size_t packet, int ray, Lanes<float>& shares) const;

    /// Calls `take` with the index of each ray that lights any sensor, and those shares.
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

    /// For each sensor, a bit for each ray of the sheaf along which at least half of the light gets through.
    [[nodiscard]] Lanes<std::uint32_t> sunlit(std::size_t packet) const;

    /// Whether a crown dims any of them.
    [[nodiscard]] bool is_dappled(std::size_t packet) const { return dappled_at_[packet] >= 0; }

    /// By axis. Unused lanes repeat the first.
    [[nodiscard]] const std::array<Lanes<float>, 3>& normals() const { return normals_; }

private:
    /// Bits for the 64 sheaves from `batch_` on.
    using Sheaves = std::uint64_t;

    void sweep(const Bvh& bvh, const auto& leaf);
    void descend(const Bvh::Node* root, Sheaves wanted, const auto& leaf);
    void meet_triangle(std::span<const glm::vec3, 3> corners, bool is_one_sided, Sheaves packets);
    void meet_crown(const Crown& crown, Sheaves packets);

    const RaySet* ray_set_ = nullptr;
    glm::vec3 centre_{0};
    glm::vec3 half_{0};
    std::array<Lanes<float>, 3> places_{};  ///< From the centre.
    std::array<Lanes<float>, 3> normals_{};
    std::vector<Lanes<std::uint32_t>> dark_;  ///< For each sheaf, a bit for each ray.
    std::vector<std::uint32_t> all_dark_;     ///< The bits that every lane has.
    std::vector<int> dappled_at_;             ///< For each sheaf, where its rays start in `through_`; or -1.
    std::vector<Lanes<float>> through_;
    std::size_t batch_ = 0;
    Sheaves open_ = 0;  ///< Those in which some sensor still has light.
};

}  // namespace sunfield
