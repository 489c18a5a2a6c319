#include "core/noise.h"

#include <cmath>

#include "core/geometry.h"
#include "core/random.h"

namespace sunfield {

Noise::Noise(std::uint64_t seed) : seed_(scramble(seed + 1)) {
    Random random(seed);
    turn_ = direction_at(random.between(0, 360), 0);
    shift_ = {random.between(0, 1), random.between(0, 1)};
}

double Noise::operator()(glm::dvec2 point) const {
    const glm::dvec2 turned = glm::dvec2(glm::dot(turn_, point), cross(turn_, point)) + shift_;
    const glm::ivec2 low = glm::floor(turned);
    const glm::dvec2 share = turned - glm::dvec2(low);
    const auto slope = [&](int x, int y) {
        const std::uint64_t bits =
            scramble(seed_ + (std::uint64_t{static_cast<std::uint32_t>(low.x + x)} << 32U) +
                     static_cast<std::uint32_t>(low.y + y));
        const glm::dvec2 gradient(static_cast<std::int16_t>(bits), static_cast<std::int16_t>(bits >> 16U));
        return glm::dot(gradient, share - glm::dvec2(x, y)) / 23'000;
    };
    const glm::dvec2 ease = share * share * share * (share * (share * 6.0 - 15.0) + 10.0);
    return glm::mix(glm::mix(slope(0, 0), slope(1, 0), ease.x), glm::mix(slope(0, 1), slope(1, 1), ease.x),
                    ease.y);
}

}  // namespace sunfield
