#pragma once

#include <optional>
#include <vector>

#include "import/vector/osm_tags.h"
#include "site/cover.h"
#include "site/streetscape.h"
#include "site/tree.h"

namespace sunfield {

using Line = std::vector<glm::dvec2>;

/// A shape of land cover, with the facts that are needed only during import.
struct Patch {
    CoverShape shape;
    Stratum stratum = Stratum::ground;
    Flow flow = Flow::unknown;
    std::optional<double> conifers{};  ///< The fraction of conifers, in a wood that states it.
    bool outlines_a_bridge = false;
};

/// A tree from an input, with whatever sizes and kind that input states.
struct ListedTree {
    glm::dvec2 place{0};
    std::optional<double> height_m{};
    std::optional<double> crown_m{};
    std::optional<double> trunk_m{};  ///< The diameter of the trunk.
    std::optional<TreeKind> kind{};
    bool is_of_option = false;
    bool is_palm = false;
};

/// The land cover and trees from the vector inputs, in the site's metres.
struct Land {
    std::vector<Patch> patches;
    std::vector<ListedTree> trees;
    Box2 mapped;
    bool maps_the_sea = false;  ///< Whether the patches hold all the sea that lies inside `mapped`.
    Streetscape streetscape{};
};

}  // namespace sunfield
