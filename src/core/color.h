#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>

namespace sunfield {

/// A colour as people write it, 0xRRGGBB. Mix colours only after `linear()`.
struct Srgb {
    std::uint32_t hex = 0;

    [[nodiscard]] glm::vec3 linear() const {
        const auto decode = [this](unsigned shift) {
            const float value = static_cast<float>((hex >> shift) & 0xFFU) / 255.F;
            return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        };
        return {decode(16), decode(8), decode(0)};
    }

    /// Makes a colour from sRGB-encoded channels, which are clamped to the range 0 to 1.
    [[nodiscard]] static Srgb of_encoded(glm::vec3 encoded) {
        const auto byte = [](float value) {
            return static_cast<std::uint32_t>(std::lround(255 * std::fmin(std::fmax(value, 0.F), 1.F)));
        };
        return {byte(encoded.r) << 16U | byte(encoded.g) << 8U | byte(encoded.b)};
    }

    [[nodiscard]] static Srgb of_linear(glm::vec3 linear) {
        const auto encode = [](float value) {
            return value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
        };
        return of_encoded({encode(linear.r), encode(linear.g), encode(linear.b)});
    }

    bool operator==(const Srgb&) const = default;
};

/// Returns the relative luminance of a linear colour, with the Rec. 709 weights.
[[nodiscard]] inline float luminance(glm::vec3 linear) {
    return glm::dot(linear, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

}  // namespace sunfield
