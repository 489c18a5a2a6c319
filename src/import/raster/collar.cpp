#include "import/raster/collar.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunfield {
namespace {

/// Tells whether a value is one of the common no-data values that could also be true elevations.
bool may_be_filler(float value) {
    constexpr auto fillers =
        std::to_array<float>({0,    -1,   -9,      -88,   -99,   -99.9F, -99.99F, -100, -128, -200, -500,
                              -888, -999, -999.9F, -1000, -8888, -9998,  -32000,  255,  999,  8888});
    return std::ranges::find(fillers, value) != fillers.end();
}

}  // namespace

void CollarFinder::add(std::span<const float> values, glm::ivec2 size, double scale) {
    const auto at = [&](glm::ivec2 pixel) {
        return values[static_cast<std::size_t>(pixel.y) * size.x + pixel.x];
    };
    for (glm::ivec2 pixel(0); pixel.y < size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < size.x; ++pixel.x) {
            if (!may_be_filler(at(pixel))) {
                continue;
            }
            for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
                const glm::ivec2 far = pixel + 2 * way;
                if (far.x >= 0 && far.y >= 0 && far.x < size.x && far.y < size.y) {
                    add_line(at(pixel), at(pixel + way), at(far), scale);
                }
            }
        }
    }
}

void CollarFinder::add_line(float filler, float first, float second, double scale) {
    constexpr double least_step_m = 5;
    const double step_m = std::abs((first - filler) * scale);
    const double next_step_m = std::abs((second - first) * scale);
    if (step_m > 0 && std::isfinite(next_step_m)) {
        Shore& shore = shores_[filler];
        ++shore.steps;
        shore.sheer_steps += step_m > least_step_m && step_m > 4 * next_step_m ? 1 : 0;
    }
}

std::optional<float> CollarFinder::filler() const {
    constexpr std::size_t fewest_steps = 8;
    for (const auto& [value, shore] : shores_) {
        if (shore.sheer_steps >= fewest_steps && 2 * shore.sheer_steps > shore.steps) {
            return value;
        }
    }
    return std::nullopt;
}

}  // namespace sunfield
