#include "import/raster/radiance_file.h"

#include <array>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace sunfield {

RadianceFile::RadianceFile(const std::string& path) : file_(path, std::ios::binary) {
    std::array<char, 4096> line{};
    const auto read_line = [&] { return file_.getline(line.data(), line.size()) && line[0] != '\0'; };
    bool is_rgbe = true;
    while (read_line()) {
        const std::string_view text(line.data());
        is_rgbe = text.starts_with("FORMAT=") ? text.ends_with("32-bit_rle_rgbe") : is_rgbe;
    }
    std::string down;
    std::string across;
    if (read_line()) {
        std::istringstream(line.data()) >> down >> size_.y >> across >> size_.x;
    }
    if (!is_rgbe || down != "-Y" || across != "+X") {
        throw std::runtime_error("its header is not that of RGBE in rows from the top");
    }
}

std::uint8_t RadianceFile::next_byte() {
    const int byte = file_.rdbuf()->sbumpc();
    if (byte == std::ifstream::traits_type::eof()) {
        throw std::runtime_error("it ends early");
    }
    return static_cast<std::uint8_t>(byte);
}

void RadianceFile::read_runs(int channel) {
    // A code above this says how often the next byte repeats, and any other how many bytes follow.
    constexpr int longest_list = 128;
    for (auto pixel = row_.begin(); pixel != row_.end();) {
        const int code = next_byte();
        const bool repeats = code > longest_list;
        const int count = repeats ? code - longest_list : code;
        if (count == 0 || count > row_.end() - pixel) {
            throw std::runtime_error("a row has the wrong length");
        }
        std::uint8_t value = 0;
        for (int i = 0; i < count; ++i, ++pixel) {
            value = i == 0 || !repeats ? next_byte() : value;
            (*pixel)[channel] = value;
        }
    }
}

void RadianceFile::read_row() {
    row_.resize(size_.x);
    const auto next_pixel = [&] { return glm::u8vec4{next_byte(), next_byte(), next_byte(), next_byte()}; };
    row_.front() = next_pixel();
    // A compressed row starts with a colour that no encoder writes, which holds the row's length.
    if (const glm::ivec4 start = row_.front();
        size_.x >= 8 && start.r == 2 && start.g == 2 && start.b < 128) {
        if (start.b * 256 + start.a != size_.x) {
            throw std::runtime_error("a row has the wrong length");
        }
        for (int channel = 0; channel < 4; ++channel) {
            read_runs(channel);
        }
        return;
    }
    for (std::size_t x = 1; x < row_.size(); ++x) {
        row_[x] = next_pixel();
    }
}

glm::vec3 RadianceFile::color(int x) const {
    constexpr int exponent_bias = 128 + 8;
    const glm::u8vec4 pixel = row_[x];
    return pixel.a == 0 ? glm::vec3(0) : glm::vec3(pixel) * std::ldexp(1.F, pixel.a - exponent_bias);
}

}  // namespace sunfield
