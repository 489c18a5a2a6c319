#pragma once

#include "settings/landscape.h"
#include "site/images.h"

namespace sunfield {

inline constexpr int pattern_side = 256;

/// One texel of a built-in texture.
struct PatternTexel {
    glm::vec3 shade{1};  ///< A factor on the layer's colour.
    float height = 0;    ///< The bump height, in widths of the whole texture.
};

/// Generates a seamless texture that is `pattern_side` texels square.
[[nodiscard]] std::vector<PatternTexel> make_pattern(Pattern pattern);

/// Generates seamless noise for variation on a larger scale than a texture. Each texel holds a value, its
/// slopes to the east and north, and a second, independent value.
[[nodiscard]] std::vector<glm::u8vec4> make_noise();

}  // namespace sunfield
