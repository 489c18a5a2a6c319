#pragma once

#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/gl/objects.h"

namespace sunfield {

/// Rounds `count` up to one of three sizes per doubling, and caps it at `most`, so that many instances can
/// share a draw call.
[[nodiscard]] inline int batch_size(double count, int most) {
    const double rounded = std::ceil(std::exp2(std::ceil(3 * std::log2(std::max(count, 1.0))) / 3));
    return static_cast<int>(std::min<double>(rounded, most));
}

/// Uploads per-instance attributes for the bound vertex array. Each instance takes `width` of the values, at
/// the attribute locations from `first` on.
inline void set_instances(const gl::Buffer& buffer, const std::vector<glm::vec4>& values, int first,
                          int width) {
    gl::fill(GL_ARRAY_BUFFER, buffer, values);
    for (int i = 0; i < width; ++i) {
        gl::float_attribute(first + i, 4, GL_FLOAT, width * sizeof(glm::vec4), i * sizeof(glm::vec4));
        glVertexAttribDivisor(first + i, 1);
    }
}

}  // namespace sunfield
