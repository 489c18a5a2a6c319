#pragma once

#include <optional>
#include <vector>

#include "site/cover.h"
#include "site/images.h"
#include "site/terrain.h"
#include "site/tree.h"

namespace sunfield {

/// The shape of the ground in one cell: the normal's east and north components, the fraction of the sky that
/// is visible, and the curvature (hollow or crest). Signed values are stored with 128 for zero.
using ReliefCell = glm::u8vec4;

/// Everything about the ground. Without terrain levels it is a bare plane, and nothing else here is used.
struct Landscape {
    Terrain terrain;
    std::vector<Grid<ReliefCell>> relief;  ///< One grid for each level of the terrain.
    Cover cover;
    SiteImages images;
    Box3 extent;          ///< The box around the known terrain and its elevations.
    double lowest_m = 0;  ///< The lowest elevation, including the surroundings.
    double highest_m = 0;
    bool has_water = false;
    /// For each level of the terrain, the least and greatest elevation in square blocks of cells.
    std::vector<Grid<glm::vec2>> blocks;

    [[nodiscard]] bool exists() const { return !terrain.levels.empty(); }

    /// Returns where a ray first meets the ground, to within about a hundredth of the distance.
    [[nodiscard]] std::optional<glm::dvec2> hit(glm::dvec3 from, glm::dvec3 direction) const;

    /// Returns a lower and an upper bound on the elevations in a box.
    [[nodiscard]] glm::dvec2 elevations_within(const Box2& box) const;
    [[nodiscard]] bool has_cover() const { return !cover.shapes.empty(); }
};

struct PlantedTree {
    Tree tree;
    float foot_z = 0;

    [[nodiscard]] glm::dvec3 foot() const { return {tree.place, foot_z}; }

    /// Returns the centre of the ellipsoid that studies use for the crown, which is about as large as the
    /// crown that is drawn.
    [[nodiscard]] glm::dvec3 crown_centre() const {
        return foot() + glm::dvec3(0, 0, (tree.kind == TreeKind::conifer ? 0.53 : 0.62) * tree.height_m);
    }
    [[nodiscard]] glm::dvec3 crown_radii() const {
        const glm::dvec3 size(tree.crown_m, tree.crown_m, tree.height_m);
        return size *
               (tree.kind == TreeKind::conifer ? glm::dvec3(0.36, 0.36, 0.42) : glm::dvec3(0.5, 0.5, 0.38));
    }

    [[nodiscard]] Box3 bounds() const {
        const double reach = 0.65 * tree.crown_m;
        return {foot() - glm::dvec3(reach, reach, 0),
                foot() + glm::dvec3(reach, reach, 1.05 * tree.height_m)};
    }
};

/// A group of neighbouring trees that are culled together.
struct Grove {
    Box3 bounds;
    std::vector<PlantedTree> trees;
};

}  // namespace sunfield
