#pragma once

#include <glm/vec2.hpp>

#include "site/years.h"

namespace sunfield {

enum class TreeKind { broadleaf, conifer };

struct Tree {
    glm::dvec2 place{0};
    float height_m = 0;
    float crown_m = 0;  ///< The diameter of the crown.
    TreeKind kind = TreeKind::broadleaf;
    bool is_palm = false;  ///< Whether the data calls it a palm. Studies take it for a broadleaf.
    Years years{};
};

}  // namespace sunfield
