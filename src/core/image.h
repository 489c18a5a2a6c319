#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sunfield {

enum class Encoding {
    display,  ///< Bytes that are ready for display.
    numbers,  ///< Floats that hold linear light, or the data of a render pass.
};

/// An image with interleaved channels, in rows from the top. `encoding` says whether `bytes` or `floats` is
/// filled.
struct Image {
    glm::ivec2 size{0};
    int channels = 0;
    Encoding encoding = Encoding::display;
    std::vector<std::uint8_t> bytes{};
    std::vector<float> floats{};
    std::vector<std::string> bands{};  ///< The names of the channels, for `Encoding::numbers`.

    /// Tells whether the last channel is alpha. Floats are premultiplied by alpha, and bytes are not.
    [[nodiscard]] bool has_alpha() const { return !bands.empty() && bands.back() == "alpha"; }

    [[nodiscard]] std::size_t offset(int x, int y) const {
        return (static_cast<std::size_t>(y) * size.x + x) * channels;
    }
};

}  // namespace sunfield
