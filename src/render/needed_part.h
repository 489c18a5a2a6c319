#pragma once

#include <glm/ext/matrix_clip_space.hpp>

#include "view/camera.h"

namespace sunfield {

/// Returns all of a target, as x and y of clip space.
[[nodiscard]] inline Box2 whole_target() {
    return {{-1, -1}, {1, 1}};
}

/// Returns the frustum of the part of a target that will be read.
[[nodiscard]] inline Frustum frustum_within(const glm::dmat4& clip_from_world, const Box2& needed) {
    return Frustum(glm::ortho(needed.min.x, needed.max.x, needed.min.y, needed.max.y, 1.0, -1.0) *
                   clip_from_world);
}

}  // namespace sunfield
