#pragma once

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

#include "site/tree.h"

namespace sunfield {

struct TreeVertex {
    glm::vec3 position;
    /// The direction that this part of the crown faces, and how open it is to the sky.
    glm::i8vec4 normal_light;
    glm::i8vec4 axis_breadth;  ///< The direction of a leaf, and the ratio of its breadth to its length.
};

/// A tree of unit height and unit crown width. Any prefix of its leaves or limbs is a coarser LOD of it.
struct TreeModel {
    static constexpr int most_leaves = 32768;
    static constexpr int limb_sides = 6;

    /// Four identical vertices for each leaf, which the shader spreads into a quad.
    std::vector<TreeVertex> leaves{};
    std::vector<TreeVertex> limbs{};  ///< Two rings of vertices for each limb, thickest limb first.
    float heart = 0;                  ///< The height of the crown's middle.
    float outline = 0;                ///< The crown's area seen from the side.
};

[[nodiscard]] TreeModel grow_tree(TreeKind kind, std::uint64_t seed);

}  // namespace sunfield
