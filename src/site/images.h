#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <map>
#include <vector>

#include "core/grid.h"

namespace sunfield {

/// The user's texture maps for one ground layer. Each is empty, or `side` pixels square in rows from the
/// bottom. Bytes are as in the file: colour is sRGB, and the others are linear.
struct LayerImages {
    static constexpr int side = 1024;

    std::vector<glm::u8vec4> color;
    std::vector<glm::u8vec4> normal;     ///< A normal map in OpenGL's convention, with green toward the top.
    std::vector<glm::u8vec4> roughness;  ///< A roughness map, in the red channel.
};

/// An equirectangular image in linear light, in rows from the zenith down.
struct Panorama {
    glm::ivec2 size{0};
    std::vector<glm::vec3> pixels;
};

struct SiteImages {
    /// The maps of each layer, by its index in `Settings::layers`.
    std::map<std::size_t, LayerImages> layers;
    Grid<glm::u8vec4> photo;  ///< A photograph of the ground, in sRGB. Alpha fades to 0 where it ends.
    Grid<glm::u8vec4> mask;   ///< A mask with four linear weights in each cell.
    Panorama sky;
    std::vector<glm::u8vec4> facade;  ///< A facade texture with alpha, laid out like `LayerImages::color`.
};

}  // namespace sunfield
