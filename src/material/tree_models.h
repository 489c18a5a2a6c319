#pragma once

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

#include "site/tree.h"

namespace sunfield {

struct TreeVertex {
    glm::vec3 position;
    glm::i8vec4 normal_light;  ///< The way that part of the crown faces, and how open to the sky it is.
    glm::i8vec4 axis_breadth;  ///< The way a leaf points, and its breadth over its length.
};

/// A tree of height 1 and crown 1. Any first so many leaves, or limbs, make a plainer version of it.
struct TreeModel {
    static constexpr int most_leaves = 32768;
    static constexpr int limb_sides = 6;

    std::vector<TreeVertex> leaves{};  ///< Four alike for each: the shader spreads them.
    std::vector<TreeVertex> limbs{};   ///< Two rings for each, thickest first.
    float heart = 0;                   ///< The height of the crown's middle.
    float outline = 0;                 ///< The crown's area seen from the side.
};

[[nodiscard]] TreeModel grow_tree(TreeKind kind, std::uint64_t seed);

}  // namespace sunfield
