#include "import/raster/panorama.h"

#include <ImfRgbaFile.h>
#include <glm/ext/vector_int2_sized.hpp>
#include <stb_image.h>

#include <algorithm>
#include <fstream>

#include "core/color.h"
#include "core/fail.h"
#include "geo/files.h"
#include "import/raster/pixels.h"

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

[[noreturn]] void refuse_damaged(const std::string& path, const char* reason) {
    refuse("{}: the image is damaged or incomplete ({}). Download or export it again.", path, reason);
}

/// Feeds a Radiance file to stb_image, and records a read past its end. The decoder would otherwise see zeros
/// there, and loop for ever on them or take them for black.
struct RadianceStream {
    std::ifstream file;
    bool overrun = false;

    static int read(void* self, char* data, int size) {
        auto& stream = *static_cast<RadianceStream*>(self);
        if (stream.file.read(data, size).gcount() > 0) {
            return static_cast<int>(stream.file.gcount());
        }
        stream.overrun = true;
        std::fill_n(data, size, '\xFF');
        return size;
    }
    static void skip(void* self, int count) { static_cast<RadianceStream*>(self)->file.ignore(count); }
    static int has_ended(void* self) { return static_cast<int>(static_cast<RadianceStream*>(self)->overrun); }
};

Panorama read_radiance(const std::string& path) {
    glm::ivec2 size(0);
    if (stbi_info(path.c_str(), &size.x, &size.y, nullptr) == 0) {
        refuse_damaged(path, "its header is not that of RGBE in rows from the top");
    }
    Shrinker shrinker(size, path);
    RadianceStream stream{std::ifstream(path, std::ios::binary)};
    const stbi_io_callbacks callbacks{RadianceStream::read, RadianceStream::skip, RadianceStream::has_ended};
    const Owned<float*, stbi_image_free> values(
        stbi_loadf_from_callbacks(&callbacks, &stream, &size.x, &size.y, nullptr, 3));
    if (!values || stream.overrun) {
        refuse_damaged(path, stream.overrun ? "it ends early" : stbi_failure_reason());
    }
    for (int y = 0; y < size.y; ++y) {
        shrinker.add_row(y, [&](int x) {
            const float* pixel = values.get() + 3 * (static_cast<std::size_t>(y) * size.x + x);
            return glm::vec3(pixel[0], pixel[1], pixel[2]);
        });
    }
    return shrinker.finish();
}

Panorama read_exr(const std::string& path) {
    try {
        Imf::RgbaInputFile file(path.c_str());
        const Imath::Box2i window = file.dataWindow();
        const glm::i64vec2 size = glm::i64vec2(window.max.x, window.max.y) -
                                  glm::i64vec2(window.min.x, window.min.y) + std::int64_t{1};
        Shrinker shrinker(size, path);
        std::vector<Imf::Rgba> row(size.x);
        file.setFrameBuffer(row.data() - window.min.x, 1, 0);
        for (int y = 0; y < size.y; ++y) {
            file.readPixels(window.min.y + y);
            shrinker.add_row(y, [&](int x) {
                return glm::min(glm::vec3(float{row[x].r}, float{row[x].g}, float{row[x].b}),
                                float{HALF_MAX});
            });
        }
        return shrinker.finish();
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        refuse_damaged(path, error.what());
    }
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
    if (start.starts_with("#?")) {
        return read_radiance(path);
    }
    return start.starts_with("v/1\1") ? read_exr(path) : read_srgb(path);
}

}  // namespace sunfield
