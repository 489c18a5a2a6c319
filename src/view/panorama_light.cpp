#include "view/panorama_light.h"

#include <algorithm>
#include <numbers>

#include "core/color.h"

namespace sunfield {

PanoramaLight::PanoramaLight(const Panorama& panorama) : cells_(static_cast<std::size_t>(size.x) * size.y) {
    const auto angles_of = [&](std::ptrdiff_t index) {
        const glm::dvec2 share =
            (glm::dvec2(glm::ivec2(index % panorama.size.x, index / panorama.size.x)) + 0.5) /
            glm::dvec2(panorama.size);
        return glm::dvec2(360 * share.x - 180, 90 - 180 * share.y);
    };
    std::vector<float> upper(std::max<std::size_t>(panorama.pixels.size() / 2, 1));
    std::ranges::transform(panorama.pixels.begin(), panorama.pixels.begin() + std::ssize(upper),
                           upper.begin(), luminance);
    const auto brightest = std::ranges::max_element(upper);
    const glm::dvec2 peak_deg = angles_of(brightest - upper.begin());
    const float peak = *brightest;
    std::ranges::nth_element(upper, upper.begin() + std::ssize(upper) / 2);
    const float ceiling = 40 * upper[upper.size() / 2];
    is_hdr = peak > 1.001F;
    if (is_hdr && peak > 5 * ceiling) {
        sun_deg = peak_deg;
    }

    const double texel_area =
        2 * std::numbers::pi * std::numbers::pi / static_cast<double>(panorama.pixels.size());
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            const glm::ivec2 from = glm::ivec2(column, row) * panorama.size / size;
            const glm::ivec2 to = glm::ivec2(column + 1, row + 1) * panorama.size / size;
            const glm::ivec2 count = glm::max(to - from, 1);
            for (int i = 0; i < count.x * count.y; ++i) {
                const std::ptrdiff_t index =
                    std::ptrdiff_t{from.y + i / count.x} * panorama.size.x + from.x + i % count.x;
                const glm::vec3 pixel = panorama.pixels[index];
                const glm::vec3 kept =
                    sun_deg && luminance(pixel) > ceiling ? pixel * (ceiling / luminance(pixel)) : pixel;
                cells_[row * size.x + column] += kept / static_cast<float>(count.x * count.y);
                if (kept != pixel && to.x > from.x && to.y > from.y) {
                    sun += (pixel - kept) *
                           static_cast<float>(texel_area * std::cos(glm::radians(angles_of(index).y)));
                }
            }
        }
    }
}

glm::vec3 PanoramaLight::radiance(double azimuth_deg, double altitude_deg) const {
    const double column = glm::fract(azimuth_deg / 360 + 0.5 - 0.5 / size.x) * size.x;
    const double row = std::clamp((90 - altitude_deg) / 180 * size.y - 0.5, 0.0, size.y / 2.0 - 1);
    const auto along = [&](int y) {
        const int x = static_cast<int>(column);
        return glm::mix(cells_[y * size.x + x % size.x], cells_[y * size.x + (x + 1) % size.x],
                        static_cast<float>(glm::fract(column)));
    };
    return glm::mix(along(static_cast<int>(row)), along(static_cast<int>(row) + 1),
                    static_cast<float>(glm::fract(row)));
}

}  // namespace sunfield
