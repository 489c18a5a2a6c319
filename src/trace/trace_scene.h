#pragma once

#include "trace/triangle_set.h"

namespace sunfield {

/// The site as it stands, or with the proposal built. With no proposal they are the same.
enum class Scenario { before, after };

struct Crown {
    glm::vec3 centre{0};
    glm::vec3 radii{1};
    bool is_deciduous = false;
};

/// All that casts shade: the triangles that are drawn, the terrain, and the crowns of trees.
class TraceScene {
public:
    /// Sensors will lie within `focus`, about `spacing_m` apart. The scene must outlive this.
    TraceScene(const Scene& scene, const Box2& focus, double spacing_m, bool with_trees);

    /// What both worlds have, and what only one has.
    [[nodiscard]] const TriangleSet& lasting() const { return lasting_; }
    [[nodiscard]] const TriangleSet& only_in(Scenario scenario) const {
        return scenario == Scenario::before ? replaced_ : proposed_;
    }

    [[nodiscard]] const std::vector<Crown>& crowns() const { return crowns_; }
    [[nodiscard]] const Bvh& crown_bvh() const { return crown_bvh_; }

    /// Rays pass through trees. Level ground has no facets, but is hit too.
    [[nodiscard]] std::optional<TriangleHit> hit(Scenario scenario, glm::vec3 from, glm::vec3 direction,
                                                 float reach_m = 1e9F) const;
    [[nodiscard]] bool blocks(Scenario scenario, glm::vec3 from, glm::vec3 direction) const;
    [[nodiscard]] std::optional<std::uint32_t> holder_of(Scenario scenario, glm::vec3 point) const;

    /// Of the ground as it is traced, under any building.
    [[nodiscard]] double ground_z(glm::dvec2 place) const;

    [[nodiscard]] const Scene& scene() const { return scene_; }

private:
    const Scene& scene_;
    std::shared_ptr<void> device_ = open_embree();
    TriangleSet lasting_;
    TriangleSet replaced_;
    TriangleSet proposed_;
    double tolerance_m_;
    std::vector<Crown> crowns_;
    Bvh crown_bvh_;
};

}  // namespace sunfield
