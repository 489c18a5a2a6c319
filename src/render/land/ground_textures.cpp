#include "render/land/ground_textures.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

#include "material/patterns.h"

namespace sunfield {
namespace {

using Texels = std::vector<glm::u8vec4>;

/// Returns the mean of the texels, with colour decoded from sRGB and alpha taken as linear.
glm::vec4 mean_of_texels(const Texels& texels) {
    std::array<float, 256> linear{};
    for (std::uint32_t byte = 0; byte < linear.size(); ++byte) {
        linear.at(byte) = Srgb{byte}.linear().b;
    }
    glm::dvec4 sum(0);
    for (const glm::u8vec4 texel : texels) {
        sum += glm::dvec4(linear[texel.r], linear[texel.g], linear[texel.b], texel.a / 255.0);
    }
    return sum / static_cast<double>(texels.size());
}

/// Upsamples a repeating pattern bilinearly to `side` texels square.
Texels enlarged(const Texels& texels, int side) {
    Texels large;
    large.reserve(static_cast<std::size_t>(side) * side);
    const auto at = [&](int x, int y) {
        return glm::vec4(
            texels[(y + pattern_side) % pattern_side * pattern_side + (x + pattern_side) % pattern_side]);
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 where =
                (glm::vec2(x, y) + 0.5F) * (static_cast<float>(pattern_side) / static_cast<float>(side)) -
                0.5F;
            const glm::ivec2 low = glm::floor(where);
            const glm::vec2 share = glm::fract(where);
            large.emplace_back(
                0.5F + glm::mix(glm::mix(at(low.x, low.y), at(low.x + 1, low.y), share.x),
                                glm::mix(at(low.x, low.y + 1), at(low.x + 1, low.y + 1), share.x), share.y));
        }
    }
    return large;
}

std::pair<Texels, Texels> color_and_normal(Pattern pattern, int side) {
    const std::vector<PatternTexel> texels = make_pattern(pattern);
    const auto height = [&](int x, int y) {
        return texels[(y + pattern_side) % pattern_side * pattern_side + (x + pattern_side) % pattern_side]
            .height;
    };
    Texels colors;
    Texels normals;
    for (int y = 0; y < pattern_side; ++y) {
        for (int x = 0; x < pattern_side; ++x) {
            colors.emplace_back(glm::convertLinearToSRGB(0.4F * texels[colors.size()].shade) * 255.F + 0.5F,
                                255);
            const glm::vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1),
                                   2.F / pattern_side);
            normals.emplace_back(glm::normalize(normal) * 127.F + 128.5F, 255);
        }
    }
    return {enlarged(colors, side), enlarged(normals, side)};
}

}  // namespace

void GroundTextures::update(const std::vector<GroundLayer>& layers, bool as_checkers) {
    std::vector<std::pair<std::size_t, Pattern>> wanted;
    wanted.reserve(layers.size());
    for (const GroundLayer& layer : layers) {
        // Checkers replace the user's images too, so they take a slot number that has no images.
        wanted.emplace_back(as_checkers ? layer_names.size() : layer.slot,
                            as_checkers ? Pattern::checker : layer.settings.pattern);
    }
    if (wanted == made_) {
        return;
    }
    made_ = wanted;
    gains_.clear();
    has_bumps_ = false;
    const glm::ivec2 size(images_.layers.empty() ? pattern_side : LayerImages::side);
    colors_.allocate(GL_SRGB8_ALPHA8, size, GL_LINEAR_MIPMAP_NEAREST, static_cast<int>(wanted.size()));
    normals_.allocate(GL_RGBA8, size, GL_LINEAR_MIPMAP_NEAREST, static_cast<int>(wanted.size()));
    const LayerImages none;
    for (const auto& [slot, pattern] : wanted) {
        const LayerImages& own = images_.layers.contains(slot) ? images_.layers.at(slot) : none;
        auto [colors, normals] = color_and_normal(own.color.empty() ? pattern : Pattern::plain, size.x);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            colors[i] = {glm::u8vec3(own.color.empty() ? colors[i] : own.color[i]),
                         own.roughness.empty() ? 255 : own.roughness[i].r};
        }
        const auto index = static_cast<int>(gains_.size());
        colors_.upload_layer(index, size, GL_RGBA, GL_UNSIGNED_BYTE, colors.data());
        normals_.upload_layer(index, size, GL_RGBA, GL_UNSIGNED_BYTE,
                              own.normal.empty() ? normals.data() : own.normal.data());
        gains_.push_back(1.F / glm::max(mean_of_texels(colors), 1e-4F));
        has_bumps_ = has_bumps_ || !own.normal.empty() || (own.color.empty() && pattern > Pattern::checker);
    }
    colors_.repeat_with_mipmaps();
    normals_.repeat_with_mipmaps();
}

glm::vec4 GroundTextures::mean_of(const GroundLayer& layer) const {
    const glm::vec4 mean(layer.settings.color.linear(), layer.settings.roughness);
    if (!images_.layers.contains(layer.slot)) {
        return mean;
    }
    const LayerImages& own = images_.layers.at(layer.slot);
    const auto [known, is_new] = image_means_.try_emplace(layer.slot);
    if (is_new) {
        double roughness = 0;
        for (const glm::u8vec4 texel : own.roughness) {
            roughness += texel.r / 255.0 / static_cast<double>(own.roughness.size());
        }
        known->second = {own.color.empty() ? glm::vec3(0) : glm::vec3(mean_of_texels(own.color)), roughness};
    }
    return {own.color.empty() ? glm::vec3(mean) : glm::vec3(known->second) * layer.settings.tint.linear(),
            own.roughness.empty() ? mean.a : known->second.a};
}

void GroundTextures::bind(gl::Program& program) const {
    program.set("u_layer_colors", colors_);
    program.set("u_layer_normals", normals_);
    program.set("u_layer_gain", gains_);
    program.set("u_layer_side", static_cast<double>(side()));
}

}  // namespace sunfield
