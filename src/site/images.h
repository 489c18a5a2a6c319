#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <map>
#include <vector>

#include "core/grid.h"

namespace sunfield {

/// The user's maps for one ground layer: each is empty, or `side` pixels square in rows from the bottom.
/// Bytes are as in the file: colour is sRGB, and the others are linear.
struct LayerImages {
    static constexpr int side = 1024;

    std::vector<glm::u8vec4> color;
    std::vector<glm::u8vec4> normal;     ///< OpenGL's convention: green is toward the top.
    std::vector<glm::u8vec4> roughness;  ///< In red.
};

/// Equirectangular, in linear light, in rows from the zenith down.
struct Panorama {
    glm::ivec2 size{0};
    std::vector<glm::vec3> pixels;
};

struct SiteImages {
    std::map<std::size_t, LayerImages> layers;  ///< By index in `Settings::layers`.
    Grid<glm::u8vec4> photo;                    ///< sRGB. Alpha fades to 0 where the photograph ends.
    Grid<glm::u8vec4> mask;                     ///< Four linear weights.
    Panorama sky;
    std::vector<glm::u8vec4> facade;  ///< Like a colour map, with alpha.
};

}  // namespace sunfield
