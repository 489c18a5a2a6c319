#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sunfield {

enum class Encoding {
    display,  ///< Bytes to look at.
    numbers,  ///< Floats: linear light, or the data of a pass.
};

/// Interleaved channels, in rows from the top. The encoding says which of the two vectors is filled.
struct Image {
    glm::ivec2 size{0};
    int channels = 0;
    Encoding encoding = Encoding::display;
    std::vector<std::uint8_t> bytes{};
    std::vector<float> floats{};
    std::vector<std::string> bands{};  ///< The channels' names, for data in numbers.

    /// Bytes are not multiplied by it, and floats are.
    [[nodiscard]] bool has_alpha() const { return !bands.empty() && bands.back() == "alpha"; }

    [[nodiscard]] std::size_t offset(int x, int y) const {
        return (static_cast<std::size_t>(y) * size.x + x) * channels;
    }
};

}  // namespace sunfield
