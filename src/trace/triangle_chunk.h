#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "scene/scene.h"
#include "trace/bvh.h"

namespace sunfield {

/// The building index of a triangle or a sensor that belongs to no building.
inline constexpr std::uint32_t no_building = 0xFFFFFF;

struct TriangleHit {
    float range_m = 0;
    glm::vec3 normal{0, 0, 1};  ///< The face's normal, on the side of the ray's origin.
    std::uint32_t building = no_building;
};

/// A group of neighbouring triangles. Its Embree scene (for single rays) and its BVH (for beams) are
/// each built on first use, by whichever thread needs them.
class TriangleChunk {
public:
    /// The tiles must outlive the chunk. `ground` has three corners for each triangle of terrain.
    TriangleChunk(std::shared_ptr<void> device, std::span<const Tile* const> tiles,
                  std::vector<glm::vec3> ground);

    [[nodiscard]] const Box3& bounds() const { return bounds_; }
    [[nodiscard]] bool is_built() const { return !owners_.empty(); }

    [[nodiscard]] std::optional<TriangleHit> hit(glm::vec3 from, glm::vec3 direction, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 direction) const;

    /// Appends to `crossed` the building index of each opaque triangle that lies directly above the point.
    void cross_upward(glm::dvec3 point, std::vector<std::uint32_t>& crossed) const;

    /// Returns the BVH, whose items are the triangle indices that `corners` and `is_one_sided` take.
    [[nodiscard]] const Bvh& bvh() const;
    [[nodiscard]] std::span<const glm::vec3, 3> corners(std::size_t triangle) const {
        return std::span(corners_).subspan(3 * triangle).first<3>();
    }

    /// Returns whether the triangle belongs to a closed solid, so that its back is never seen from outside.
    [[nodiscard]] bool is_one_sided(std::size_t triangle) const {
        return (owners_[triangle] & one_sided) != 0;
    }

    /// Returns whether the triangle is glass. That stops single rays, but only dims a beam.
    [[nodiscard]] bool is_glass(std::size_t triangle) const { return (owners_[triangle] & glass) != 0; }

private:
    static constexpr std::uint32_t one_sided = no_building + 1;
    static constexpr std::uint32_t glass = 2 * one_sided;

    void gather() const;
    [[nodiscard]] void* embree() const;

    std::shared_ptr<void> device_;
    std::vector<const Tile*> tiles_;
    Box3 bounds_;
    mutable std::once_flag gathered_;
    mutable std::vector<glm::vec3> corners_;
    /// For each triangle, the building's index in 24 bits, then the flags `one_sided` and `glass`.
    mutable std::vector<std::uint32_t> owners_;
    mutable std::once_flag has_scene_;
    mutable std::shared_ptr<void> scene_;
    mutable std::once_flag has_bvh_;
    mutable Bvh bvh_;
};

}  // namespace sunfield
