#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vector>

namespace sunfield {

/// A lookup table of linear RGB over the unit square. The first and last entries of each axis lie on the
/// square's edges.
struct ColorTable {
    glm::ivec2 size{0};
    std::vector<glm::vec3> entries;

    [[nodiscard]] glm::vec3 at(glm::vec2 where) const;
};

/// A model of scattering in a clear atmosphere over a spherical Earth. Light is linear sRGB, in units of the
/// sun's irradiance in space.
class Atmosphere {
public:
    /// Precomputes the lookup tables. `aerosols` scales dust and droplets: 0 is pure air, and 1 a clear day
    /// in town.
    explicit Atmosphere(float aerosols);

    /// Returns the sun's irradiance at the ground, on a plane that faces the sun.
    [[nodiscard]] glm::vec3 sunlight(float sin_altitude) const;

    /// Returns a table of the sky's radiance as seen from the ground. Its x is the sine of half the azimuth
    /// away from the sun, and its y is the square root of the sine of the altitude, which concentrates
    /// entries near the sun and the horizon.
    [[nodiscard]] ColorTable sky(float sin_altitude) const;

private:
    struct Step;

    [[nodiscard]] std::vector<Step> march(float height_km, float sin_altitude, int count) const;
    [[nodiscard]] glm::vec3 sunlight_at(float height_km, float sin_altitude) const;
    [[nodiscard]] glm::vec3 scattered_again(float height_km, float sin_altitude) const;

    float aerosols_;
    ColorTable transmittance_;
    ColorTable multiple_scattering_;
};

}  // namespace sunfield
