#pragma once

#include <optional>
#include <span>

#include "scene/scene.h"
#include "study/hierarchy.h"

namespace sunfield {

/// What owns a facet or a sensor, if no building does.
inline constexpr std::uint32_t no_building = 0xFFFFFF;

struct FacetHit {
    float range_m = 0;
    glm::vec3 normal{0, 0, 1};  ///< Toward the ray's start.
    std::uint32_t building = no_building;
};

/// Opaque triangles, ready for Embree's rays and for our beams.
class Facets {
public:
    Facets(const std::shared_ptr<void>& device, std::span<const Tile* const> tiles,
           std::vector<glm::vec3> ground);

    [[nodiscard]] std::optional<FacetHit> hit(glm::vec3 from, glm::vec3 way, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 way) const;

    /// A building that the point is inside.
    [[nodiscard]] std::optional<std::uint32_t> holder_of(glm::vec3 point) const;

    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] std::span<const glm::vec3, 3> corners(std::size_t facet) const {
        return std::span(corners_).subspan(3 * facet).first<3>();
    }

    /// Such a facet is of a closed solid, so its back is never seen from outside.
    [[nodiscard]] bool is_one_sided(std::size_t facet) const { return owners_[facet] > no_building; }

private:
    void cross_upward(const Hierarchy::Node& node, glm::dvec3 point,
                      std::vector<std::uint32_t>& crossed) const;

    std::vector<glm::vec3> corners_;
    std::vector<std::uint32_t>
        owners_;                   ///< The building in 24 bits, then one that is set if it is one-sided.
    std::shared_ptr<void> scene_;  ///< Null if there are no facets.
    Hierarchy hierarchy_;
};

}  // namespace sunfield
