#include "material/patterns.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace sunfield {
namespace {

using glm::vec2;
using glm::vec3;

/// Returns three random numbers from 0 to 1 for a cell of a grid that repeats after `period` (a power of 2).
vec3 dice(glm::ivec2 cell, glm::ivec2 period, int seed) {
    const glm::uvec2 wrapped = glm::uvec2(cell) & glm::uvec2(period - 1);
    const std::uint64_t bits =
        scramble(wrapped.x + 1024ULL * (wrapped.y + 1024ULL * (seed + 64ULL * period.x)));
    return vec3(bits & 0xFFFFU, bits >> 16U & 0xFFFFU, bits >> 32U & 0xFFFFU) / 65535.F;
}

/// Returns Perlin's gradient noise, from about -1 to 1.
float noise(vec2 where, glm::ivec2 period, int seed) {
    const vec2 scaled = where * vec2(period);
    const glm::ivec2 cell = glm::floor(scaled);
    const vec2 within = scaled - vec2(cell);
    const vec2 share = within * within * (3.F - 2.F * within);
    const auto corner = [&](glm::ivec2 offset) {
        return glm::dot(vec2(dice(cell + offset, period, seed)) - 0.5F, within - vec2(offset));
    };
    return 4 * glm::mix(glm::mix(corner({0, 0}), corner({1, 0}), share.x),
                        glm::mix(corner({0, 1}), corner({1, 1}), share.x), share.y);
}

/// Returns fractal noise (fBm). Its octaves run from `period` up to the finest that the texture can hold,
/// each `keep` times as strong as the last.
float clouds(vec2 where, int period, float keep, int seed) {
    float sum = 0;
    for (float weight = 0.6F; period <= pattern_side / 2; period *= 2, weight *= keep) {
        sum += weight * noise(where, glm::ivec2(period), seed);
    }
    return sum;
}

/// Returns ridged fractal noise, whose creases look like those that water and frost leave.
float crags(vec2 where, glm::ivec2 period, int seed) {
    float sum = 0;
    for (float weight = 1; period.y <= pattern_side / 2; period *= 2, weight *= 0.55F) {
        sum += weight * (0.3F - std::abs(noise(where, period, seed)));
    }
    return sum;
}

float speckle(vec2 where, int seed) {
    return 2 * dice(where * static_cast<float>(pattern_side), glm::ivec2(pattern_side), seed).x - 1;
}

PatternTexel flagstones(vec2 where) {
    const float row = std::floor(where.y * 16);
    const vec2 scaled(where.x * 8 + 0.5F * row, where.y * 16);
    const vec2 from_joint = glm::fract(scaled) * vec2(32, 16);
    const float joint = std::min(from_joint.x, from_joint.y) < 1 ? 1 : 0;
    const vec3 own = dice(glm::floor(scaled), {8, 16}, 9) - 0.5F;
    const float shade =
        1 + 0.16F * own.x + 0.05F * speckle(where, 1) + 0.06F * clouds(where, 4, 0.7F, 2) - 0.25F * joint;
    return {shade * (1.F + own.y * vec3(0.05F, 0, -0.06F)), -0.0006F * joint};
}

PatternTexel texel_of(Pattern pattern, vec2 where) {
    switch (pattern) {
        case Pattern::checker:
            return {vec3((static_cast<int>(where.x * 4) + static_cast<int>(where.y * 4)) % 2 == 0 ? 1.35F
                                                                                                  : 0.65F)};
        case Pattern::grass: {
            const float tufts = clouds(where, 16, 0.9F, 1);
            return {(1 + 0.3F * tufts + 0.22F * speckle(where, 2)) *
                        (1.F + clouds(where, 4, 0.6F, 3) * vec3(0.22F, 0.06F, 0.05F)),
                    0.004F * tufts};
        }
        case Pattern::soil: {
            const float clods = clouds(where, 8, 0.75F, 4);
            return {vec3(1 + 0.25F * clods + 0.12F * speckle(where, 5)), 0.005F * clods};
        }
        case Pattern::rock: {
            const float beds = crags(where + 0.04F * noise(where, {4, 4}, 8), {2, 4}, 6);
            return {(1 - 0.3F * beds + 0.22F * clouds(where, 8, 0.8F, 7)) *
                        (1.F + noise(where, {2, 8}, 5) * vec3(0.08F, 0, -0.1F)),
                    -0.035F * beds};
        }
        case Pattern::snow:
            return {vec3(1), 0.006F * noise(where, {4, 8}, 1) + 0.001F * clouds(where, 16, 0.6F, 2)};
        case Pattern::sand:
            return {vec3(1 + 0.1F * speckle(where, 3) + 0.1F * clouds(where, 4, 0.7F, 4)),
                    0.002F * clouds(where, 8, 0.6F, 5)};
        case Pattern::paving:
            return flagstones(where);
        case Pattern::asphalt:
            return {vec3(1 + 0.13F * speckle(where, 6) + 0.07F * clouds(where, 2, 0.7F, 7)),
                    0.0002F * speckle(where, 8)};
        case Pattern::plain:
            break;
    }
    return {};
}

template <class Make>
auto each_texel(Make make) {
    std::vector<decltype(make(vec2()))> texels;
    texels.reserve(std::size_t{pattern_side} * pattern_side);
    for (int y = 0; y < pattern_side; ++y) {
        for (int x = 0; x < pattern_side; ++x) {
            texels.push_back(make((vec2(x, y) + 0.5F) / static_cast<float>(pattern_side)));
        }
    }
    return texels;
}

}  // namespace

std::vector<PatternTexel> make_pattern(Pattern pattern) {
    return each_texel([&](vec2 where) { return texel_of(pattern, where); });
}

std::vector<glm::u8vec4> make_noise() {
    const std::vector<float> values = each_texel([](vec2 where) {
        return 0.55F * clouds(where, 8, 0.45F, 11) + 0.75F * crags(where, {16, 16}, 13);
    });
    return each_texel([&](vec2 where) {
        const glm::ivec2 texel = where * static_cast<float>(pattern_side);
        const auto at = [&](int x, int y) {
            return values[(texel.y + y + pattern_side) % pattern_side * pattern_side +
                          (texel.x + x + pattern_side) % pattern_side];
        };
        const glm::vec4 all(at(0, 0), 1.9F * (at(1, 0) - at(-1, 0)), 1.9F * (at(0, 1) - at(0, -1)),
                            clouds(where, 8, 0.55F, 12));
        return glm::u8vec4(glm::clamp(all, -1.F, 1.F) * 127.F + 128.5F);
    });
}

}  // namespace sunfield
