#pragma once

#include <glm/vec2.hpp>

#include <cstdint>

namespace sunfield {

/// Perlin gradient noise on a unit lattice, which each seed rotates and shifts. Its standard deviation is
/// about 1/4.
class Noise {
public:
    explicit Noise(std::uint64_t seed);

    [[nodiscard]] double operator()(glm::dvec2 point) const;

private:
    std::uint64_t seed_;
    glm::dvec2 turn_{1, 0};
    glm::dvec2 shift_{0};
};

}  // namespace sunfield
