#pragma once

#include "study/facets.h"

namespace sunfield {

/// The site as it stands, or with the proposal built. With no proposal they are the same.
enum class World { before, after };

struct Crown {
    glm::vec3 centre{0};
    glm::vec3 radii{1};
    bool is_deciduous = false;
};

/// All that casts shade: the triangles that are drawn, the terrain, and the crowns of trees.
class Casters {
public:
    /// Sensors will lie within `focus`, about `spacing_m` apart. The scene must outlive this.
    Casters(const Scene& scene, const Box2& focus, double spacing_m, bool with_trees);

    /// What both worlds have, and what only one has.
    [[nodiscard]] const Facets& lasting() const { return lasting_; }
    [[nodiscard]] const Facets& only_in(World world) const {
        return world == World::before ? replaced_ : proposed_;
    }

    [[nodiscard]] const std::vector<Crown>& crowns() const { return crowns_; }
    [[nodiscard]] const Hierarchy& crown_hierarchy() const { return crown_hierarchy_; }

    /// Rays pass through trees. Level ground has no facets, but is hit too.
    [[nodiscard]] std::optional<FacetHit> hit(World world, glm::vec3 from, glm::vec3 way,
                                              float reach_m = 1e9F) const;
    [[nodiscard]] bool blocks(World world, glm::vec3 from, glm::vec3 way) const;
    [[nodiscard]] std::optional<std::uint32_t> holder_of(World world, glm::vec3 point) const;

    /// Of the ground as it is traced, under any building.
    [[nodiscard]] double ground_z(glm::dvec2 place) const;

    [[nodiscard]] const Scene& scene() const { return scene_; }

private:
    const Scene& scene_;
    std::shared_ptr<void> device_ = open_embree();
    Facets lasting_;
    Facets replaced_;
    Facets proposed_;
    double tolerance_m_;
    std::vector<Crown> crowns_;
    Hierarchy crown_hierarchy_;
};

}  // namespace sunfield
