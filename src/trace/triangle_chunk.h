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

/// A flat, convex face of three or four corners.
struct Facet {
    std::array<glm::vec3, 4> corners{};  ///< In a triangle, the fourth repeats the first.
    std::uint32_t owner = no_building;   ///< The building's index in 24 bits, and then the two flags.

    /// It belongs to a closed solid, so that its back is never seen from outside.
    static constexpr std::uint32_t one_sided = no_building + 1;
    /// It stops single rays, but only dims a beam.
    static constexpr std::uint32_t glass = 2 * one_sided;

    [[nodiscard]] int count() const { return corners[3] == corners[0] ? 3 : 4; }
    [[nodiscard]] bool is_one_sided() const { return (owner & one_sided) != 0; }
};

/// A group of neighbouring triangles. Its Embree scene (for single rays) and its BVH (for beams) are
/// each built on first use, by whichever thread needs them.
class TriangleChunk {
public:
    /// The tiles must outlive the chunk. `ground` has three corners for each triangle of terrain.
    TriangleChunk(std::shared_ptr<void> device, std::span<const Tile* const> tiles,
                  std::vector<glm::vec3> ground);

    [[nodiscard]] const Box3& bounds() const { return bounds_; }
    [[nodiscard]] bool is_built() const { return !owners_.empty() || !facets_.empty(); }

    [[nodiscard]] std::optional<TriangleHit> hit(glm::vec3 from, glm::vec3 direction, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 direction) const;

    /// Appends to `crossed` the building index of each opaque triangle that lies directly above the point.
    void cross_upward(glm::dvec3 point, std::vector<std::uint32_t>& crossed) const;

    /// Returns the BVH, whose items are the opaque facets. Two triangles in a row that make a quadrilateral
    /// are one facet, which halves the work on walls.
    [[nodiscard]] const Bvh& bvh() const;
    [[nodiscard]] const Facet& facet(std::uint32_t item) const { return facets_[item]; }

private:
    /// Calls `take` with the corners of each triangle, and with its owner as Facet has it.
    void for_each_triangle(const auto& take) const;
    [[nodiscard]] void* embree() const;

    std::shared_ptr<void> device_;
    std::vector<const Tile*> tiles_;
    Box3 bounds_;
    std::vector<glm::vec3> ground_;
    mutable std::vector<glm::vec3> corners_;
    /// For each triangle, the building's index in 24 bits, then the flags of Facet.
    mutable std::vector<std::uint32_t> owners_;
    mutable std::once_flag has_scene_;
    mutable std::shared_ptr<void> scene_;
    mutable std::once_flag has_bvh_;
    mutable Bvh bvh_;
    mutable std::vector<Facet> facets_;
};

}  // namespace sunfield
