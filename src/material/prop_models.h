#pragma once

#include <glm/ext/vector_int4_sized.hpp>

#include "scene/scenery.h"

namespace sunfield {

/// What a face of a prop is made of. `prop.vert.glsl` has the same numbers.
enum class Stuff : std::uint8_t { matt, lacquer, glass, leaves, lantern };

struct PropVertex {
    glm::vec3 position;
    glm::i8vec4 normal_stuff;
    glm::u8vec4 color;  ///< The square root of its albedo, and how much the prop's own colour tints that.
};

/// A model that fills the box from (-0.5, -0.5, 0) to (0.5, 0.5, 1).
struct PropModel {
    std::vector<PropVertex> vertices;
    std::vector<std::uint16_t> indices;
    std::size_t coarse_indices = 0;  ///< The first indices are a model for a distant view.

    /// The share of the middle one of a prop's three lengths that decides whether it is large enough to draw.
    float boldness = 1;
};

[[nodiscard]] PropModel make_prop(PropKind kind);

}  // namespace sunfield
