#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sunfield {

struct PictureOptions {
    /// If this names a study, the picture shows its results, as the study's .png would.
    std::string study{};
    /// Whether to return the numbers that an .exr file would hold, in place of the bytes of a .png.
    bool as_numbers = false;
};

/// A picture in memory, in rows from the top, with the channels of each pixel side by side.
struct Picture {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::vector<std::uint8_t> bytes{};  ///< The sRGB bytes, or empty if numbers were asked for.
    std::vector<float> numbers{};       ///< Linear light or the data of a pass, if those were asked for.
    std::vector<std::string> bands{};   ///< The name of each channel of `numbers`.
};

}  // namespace sunfield
