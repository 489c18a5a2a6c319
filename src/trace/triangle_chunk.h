#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "scene/scene.h"
#include "trace/bvh.h"

namespace sunfield {

/// What owns a facet or a sensor, if no building does.
inline constexpr std::uint32_t no_building = 0xFFFFFF;

struct TriangleHit {
    float range_m = 0;
    glm::vec3 normal{0, 0, 1};  ///< Toward the ray's start.
    std::uint32_t building = no_building;
};

/// Opaque triangles that lie together. What Embree's rays or our beams need of them is built when one first
/// comes, on whichever thread that is.
class TriangleChunk {
public:
    /// The tiles must outlive this.
    TriangleChunk(std::shared_ptr<void> device, std::span<const Tile* const> tiles,
                  std::vector<glm::vec3> ground);

    [[nodiscard]] const Box3& bounds() const { return bounds_; }
    [[nodiscard]] bool is_built() const { return !owners_.empty(); }

    [[nodiscard]] std::optional<TriangleHit> hit(glm::vec3 from, glm::vec3 direction, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 direction) const;

    /// Adds the owner of each facet that lies right above the point.
    void cross_upward(glm::dvec3 point, std::vector<std::uint32_t>& crossed) const;

    /// Its items are the facets of the next two.
    [[nodiscard]] const Bvh& bvh() const;
    [[nodiscard]] std::span<const glm::vec3, 3> corners(std::size_t triangle) const {
        return std::span(corners_).subspan(3 * triangle).first<3>();
    }

    /// Such a facet is of a closed solid, so its back is never seen from outside.
    [[nodiscard]] bool is_one_sided(std::size_t triangle) const { return owners_[triangle] > no_building; }

private:
    void gather() const;
    [[nodiscard]] void* embree() const;

    std::shared_ptr<void> device_;
    std::vector<const Tile*> tiles_;
    Box3 bounds_;
    mutable std::once_flag gathered_;
    mutable std::vector<glm::vec3> corners_;
    /// The building in 24 bits, then one that is set if it is one-sided.
    mutable std::vector<std::uint32_t> owners_;
    mutable std::once_flag has_scene_;
    mutable std::shared_ptr<void> scene_;
    mutable std::once_flag has_bvh_;
    mutable Bvh bvh_;
};

}  // namespace sunfield
