#pragma once

#include <glm/vec3.hpp>

#include <array>

namespace sunfield {

/// The all-weather sky of Perez, Seals and Michalsky (1993), Solar Energy 50(3): how diffuse light is spread
/// over it.
class PerezSky {
public:
    /// Irradiances are in W/m2, and `day` counts from 0. A sun that has set is taken to be on the horizon.
    PerezSky(glm::dvec3 to_sun, double direct_normal, double diffuse_horizontal, int day);

    /// In no particular unit. `direction` is a unit vector above the horizon.
    [[nodiscard]] float radiance(glm::vec3 direction) const;

private:
    glm::vec3 to_sun_{0};
    std::array<float, 5> shape_{};  ///< The paper's a to e.
};

/// Kasten and Young (1989); 1 at the zenith.
[[nodiscard]] double air_mass(double altitude_deg);

}  // namespace sunfield
