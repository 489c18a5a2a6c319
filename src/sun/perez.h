#pragma once

#include <glm/vec3.hpp>

#include <array>

namespace sunfield {

/// The Perez all-weather sky model, which says how diffuse light is distributed over the sky. See Perez,
/// Seals and Michalsky (1993), Solar Energy 50(3).
class PerezSky {
public:
    /// Irradiances are in W/m2, and `day` counts from 0. A sun that has set is taken to be on the horizon.
    PerezSky(glm::dvec3 to_sun, double direct_normal, double diffuse_horizontal, int day);

    /// Returns the sky's relative radiance, which is not normalised. `direction` is a unit vector above the
    /// horizon.
    [[nodiscard]] float radiance(glm::vec3 direction) const;

private:
    glm::vec3 to_sun_{0};
    std::array<float, 5> shape_{};  ///< The parameters a to e of the paper.
};

/// Returns the relative optical air mass, which is 1 at the zenith, after Kasten and Young (1989).
[[nodiscard]] double air_mass(double altitude_deg);

}  // namespace sunfield
