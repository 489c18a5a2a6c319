#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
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

/// A texture of a 3D model: a square of sRGB pixels in rows from the top, whose side is a power of two.
struct ModelTexture {
    static constexpr int least_side = 4;

    int side = 0;
    std::vector<glm::u8vec4> pixels;

    /// Tells whether a part of it is cut out, as the gaps of a railing are.
    [[nodiscard]] bool has_holes() const {
        return std::ranges::any_of(pixels, [](glm::u8vec4 pixel) { return pixel.a < 128; });
    }
};

struct SiteImages {
    /// The maps of each layer, by its index in `Settings::layers`.
    std::map<std::size_t, LayerImages> layers;
    Grid<glm::u8vec4> photo;  ///< A photograph of the ground, in sRGB. Alpha fades to 0 where it ends.
    Grid<glm::u8vec4> mask;   ///< A mask with four linear weights in each cell.
    Panorama sky;
    std::vector<glm::u8vec4> facade;  ///< A facade texture with alpha, laid out like `LayerImages::color`.
    std::vector<ModelTexture> models;
};

}  // namespace sunfield
