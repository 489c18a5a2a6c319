#pragma once

#include "trace/triangle_set.h"

namespace sunfield {

class KeptWork;

/// The site as it stands, or with the proposal built. With no proposal they are the same.
enum class Scenario { before, after };

/// A tree's crown, modelled as an axis-aligned ellipsoid.
struct Crown {
    glm::vec3 centre{0};
    glm::vec3 radii{1};
    bool is_deciduous = false;
};

/// Everything that casts shade in a study: the buildings' triangles, the terrain, and the crowns of trees.
class TraceScene {
public:
    /// Prepares for sensors that lie within `focus`, about `spacing_m` apart. `scene` must stay alive.
    TraceScene(const Scene& scene, const Box2& focus, double spacing_m, bool with_trees,
               KeptWork* kept = nullptr);

    /// Returns the triangles that both scenarios share. `only_in` returns those that belong to just one.
    [[nodiscard]] const TriangleSet& lasting() const { return lasting_; }
    [[nodiscard]] const TriangleSet& only_in(Scenario scenario) const {
        return scenario == Scenario::before ? replaced_ : proposed_;
    }

    [[nodiscard]] const std::vector<Crown>& crowns() const { return crowns_; }
    [[nodiscard]] const Bvh& crown_bvh() const { return crown_bvh_; }

    /// Returns the nearest hit within `reach_m`, ignoring trees. Level ground is hit too, although it has no
    /// triangles.
    [[nodiscard]] std::optional<TriangleHit> hit(Scenario scenario, glm::vec3 from, glm::vec3 direction,
                                                 float reach_m = 1e9F) const;
    [[nodiscard]] bool blocks(Scenario scenario, glm::vec3 from, glm::vec3 direction) const;
    [[nodiscard]] std::optional<std::uint32_t> holder_of(Scenario scenario, glm::vec3 point) const;

    /// Tells whether a point is in a room of a model whose walls have a thickness, where `holder_of` finds
    /// only air: one and the same building closes it in above and on every side.
    [[nodiscard]] bool is_in_room(Scenario scenario, glm::vec3 point) const;

    /// Returns the z of the ground as it is triangulated for tracing, ignoring any building on it.
    [[nodiscard]] double ground_z(glm::dvec2 place) const;

    [[nodiscard]] const Box2& focus() const { return focus_; }
    [[nodiscard]] double spacing_m() const { return spacing_m_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }

private:
    const Scene& scene_;
    std::shared_ptr<void> device_ = open_embree();
    TriangleSet lasting_;
    TriangleSet replaced_;
    TriangleSet proposed_;
    Box2 focus_;
    double spacing_m_;
    double tolerance_m_;
    std::vector<Crown> crowns_;
    Bvh crown_bvh_;
};

}  // namespace sunfield
