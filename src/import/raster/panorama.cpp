#include "import/raster/panorama.h"

#include <ImfRgbaFile.h>
#include <glm/ext/vector_int2_sized.hpp>

#include <algorithm>

#include "core/color.h"
#include "core/fail.h"
#include "geo/files.h"
#include "import/raster/pixels.h"
#include "import/raster/radiance_file.h"

namespace sunfield {
namespace {

constexpr int widest = 4096;

/// Averages an image's pixels in square blocks, which keeps the sun's energy.
class Shrinker {
public:
    Shrinker(glm::i64vec2 size, const std::string& path) {
        constexpr int widest_file = 16'384;
        if (size.x < 1 || size.y < 1 || size.x > widest_file || size.y > widest_file / 2) {
            refuse("{}: a sky image may be {} x {} pixels at most. Scale it down.", path, widest_file,
                   widest_file / 2);
        }
        size_ = size;
        step_ = (std::max(size_.x, size_.y) + widest - 1) / widest;
        sky_.size = (size_ + step_ - 1) / step_;
        sky_.pixels.assign(static_cast<std::size_t>(sky_.size.x) * sky_.size.y, glm::vec3(0));
    }

    template <class ColorAt>
    void add_row(int y, ColorAt color_at) {
        constexpr float brightest = 1e7;
        for (int x = 0; x < size_.x; ++x) {
            const glm::ivec2 block = glm::ivec2(x, y) / step_;
            const glm::ivec2 held = glm::min(size_ - block * step_, step_);
            const glm::vec3 color = color_at(x);
            if (!glm::any(glm::isnan(color))) {
                sky_.pixels[static_cast<std::size_t>(block.y) * sky_.size.x + block.x] +=
                    glm::clamp(color, 0.F, brightest) / static_cast<float>(held.x * held.y);
            }
        }
    }

    Panorama finish() { return std::move(sky_); }

private:
    glm::ivec2 size_{0};
    int step_ = 1;
    Panorama sky_;
};

Panorama read_radiance(const std::string& path) {
    RadianceFile file(path);
    Shrinker shrinker(file.size(), path);
    for (int y = 0; y < file.size().y; ++y) {
        file.read_row();
        shrinker.add_row(y, [&](int x) { return file.color(x); });
    }
    return shrinker.finish();
}

Panorama read_exr(const std::string& path) {
    Imf::RgbaInputFile file(path.c_str());
    const Imath::Box2i window = file.dataWindow();
    const glm::i64vec2 size =
        glm::i64vec2(window.max.x, window.max.y) - glm::i64vec2(window.min.x, window.min.y) + std::int64_t{1};
    Shrinker shrinker(size, path);
    std::vector<Imf::Rgba> row(size.x);
    file.setFrameBuffer(row.data() - window.min.x, 1, 0);
    for (int y = 0; y < size.y; ++y) {
        file.readPixels(window.min.y + y);
        shrinker.add_row(y, [&](int x) {
            return glm::min(glm::vec3(float{row[x].r}, float{row[x].g}, float{row[x].b}), float{HALF_MAX});
        });
    }
    return shrinker.finish();
}

Panorama read_srgb(const std::string& path) {
    Panorama sky;
    std::vector<glm::u8vec4> pixels;
    RasterAccess::run([&](RasterAccess& access) {
        const RasterFile file = access.describe({.path = path}).front();
        const double scale = std::min(1.0, double{widest} / std::max(file.size.x, file.size.y));
        sky.size = glm::max(glm::round(glm::dvec2(file.size) * scale), 1.0);
        pixels = read_pixels(access, file, {{0, 0}, file.size}, sky.size);
    });
    std::array<float, 256> linear{};
    for (std::uint32_t byte = 0; byte < linear.size(); ++byte) {
        linear[byte] = Srgb{byte}.linear().b;
    }
    sky.pixels.resize(pixels.size());
    std::ranges::transform(pixels, sky.pixels.begin(), [&](glm::u8vec4 pixel) {
        return glm::vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
    });
    return sky;
}

}  // namespace

Panorama read_panorama(const std::string& path) {
    require_readable(path);
    const std::string start = first_bytes(path);
    const bool is_radiance = start.starts_with("#?");
    if (!is_radiance && !start.starts_with("v/1\1")) {
        return read_srgb(path);
    }
    try {
        return is_radiance ? read_radiance(path) : read_exr(path);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        refuse("{}: the image is damaged or incomplete ({}). Download or export it again.", path,
               error.what());
    }
}

}  // namespace sunfield
