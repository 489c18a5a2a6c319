#include "render/buildings/texture_atlas.h"

#include <algorithm>
#include <numeric>

#include "render/gl/driver.h"

namespace sunfield {
namespace {

constexpr int widest = 4096;

/// Returns the place of a texel on the Z-order curve, along which squares of falling size pack without gaps.
glm::ivec2 on_z_curve(std::size_t index) {
    glm::ivec2 place(0);
    for (int step = 1; index != 0; index /= 4, step *= 2) {
        place += step * glm::ivec2(index % 2, index / 2 % 2);
    }
    return place;
}

/// Returns one pixel of the texture, as it is when it is made `shrink` times smaller.
glm::u8vec4 mean_pixel(const ModelTexture& texture, glm::ivec2 pixel, int shrink) {
    glm::ivec4 sum(0);
    for (int y = pixel.y * shrink; y < (pixel.y + 1) * shrink; ++y) {
        for (int x = pixel.x * shrink; x < (pixel.x + 1) * shrink; ++x) {
            sum += glm::ivec4(texture.pixels[static_cast<std::size_t>(y) * texture.side + x]);
        }
    }
    return sum / (shrink * shrink);
}

}  // namespace

TextureAtlas::TextureAtlas(std::span<const ModelTexture> textures)
    : squares_(textures.size()), has_holes_(std::ranges::any_of(textures, &ModelTexture::has_holes)) {
    int side = std::min(widest, gl::largest_texture());
    int largest = side;
    const auto fit_in = [&](int atlas_side) {
        std::int64_t texels = 0;
        for (const ModelTexture& texture : textures) {
            texels += std::int64_t{std::min(texture.side, largest)} * std::min(texture.side, largest);
        }
        return texels <= std::int64_t{atlas_side} * atlas_side;
    };
    while (!fit_in(side) && largest > ModelTexture::least_side) {
        largest /= 2;
    }
    while (side > ModelTexture::least_side && fit_in(side / 2)) {
        side /= 2;
    }
    std::vector<std::size_t> order(textures.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return textures[i].side; });
    std::vector<glm::u8vec4> pixels(static_cast<std::size_t>(side) * side);
    std::size_t filled = 0;
    for (const std::size_t i : order) {
        const int own = std::min(textures[i].side, largest);
        const glm::ivec2 corner = on_z_curve(filled);
        filled += static_cast<std::size_t>(own) * own;
        if (filled > pixels.size()) {
            break;
        }
        squares_[i] = {corner, own};
        for (int y = 0; y < own; ++y) {
            for (int x = 0; x < own; ++x) {
                pixels[static_cast<std::size_t>(corner.y + y) * side + corner.x + x] =
                    mean_pixel(textures[i], {x, y}, textures[i].side / own);
            }
        }
    }
    texture_.allocate(GL_SRGB8_ALPHA8, glm::ivec2(side), GL_LINEAR_MIPMAP_LINEAR);
    texture_.upload(GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    texture_.repeat_with_mipmaps();
}

}  // namespace sunfield
