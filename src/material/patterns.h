#pragma once

#include "settings/landscape.h"
#include "site/images.h"

namespace sunfield {

inline constexpr int pattern_side = 256;

/// One texel of a built-in texture.
struct PatternTexel {
    glm::vec3 shade{1};  ///< Multiplies the layer's colour.
    float height = 0;    ///< In widths of the whole texture.
};

/// `pattern_side` texels square, and seamless.
[[nodiscard]] std::vector<PatternTexel> make_pattern(Pattern pattern);

/// Seamless noise for what is larger than a texture: a value, its slopes east and north, and another value.
[[nodiscard]] std::vector<glm::u8vec4> make_noise();

}  // namespace sunfield
