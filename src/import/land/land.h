#pragma once

#include <optional>
#include <vector>

#include "import/vector/osm_tags.h"
#include "site/cover.h"
#include "site/tree.h"

namespace sunfield {

using Line = std::vector<glm::dvec2>;

struct Patch {
    CoverShape shape;
    Stratum stratum = Stratum::ground;
    Flow flow = Flow::unknown;
    std::optional<double> conifers{};  ///< Their share, in a wood that states it.
};

/// A tree, and as much as its input says of it.
struct ListedTree {
    glm::dvec2 place{0};
    std::optional<double> height_m{};
    std::optional<double> crown_m{};
    std::optional<double> trunk_m{};  ///< Diameter.
    std::optional<TreeKind> kind{};
};

/// What the vector inputs say about the ground, in the site's metres.
struct Land {
    std::vector<Patch> patches;
    std::vector<ListedTree> trees;
    Box2 mapped;
    bool maps_the_sea = false;  ///< If so, there is no sea inside `mapped` but that among the patches.
};

}  // namespace sunfield
