#pragma once

#include <array>

#include "settings/settings.h"
#include "sun/atmosphere.h"
#include "view/panorama_light.h"

namespace sunfield {

/// The solar hour that is assumed for a night whose time is not known.
inline constexpr double usual_evening_hour = 21;

/// All the light of one moment, already multiplied by the exposure: a white surface that is well lit has a
/// radiance near 1.
struct Daylight {
    glm::dvec3 to_sun{0, 0, 1};
    glm::vec3 sun{0};  ///< The irradiance on a plane that faces the sun; zero after sunset.
    ColorTable sky;    ///< The sky's radiance, laid out as in `Atmosphere::sky`.

    /// The sky's irradiance as a polynomial in the surface normal: the coefficients of 1, x, y, z, xy, yz,
    /// xz, zz and xx - yy.
    std::array<glm::vec3, 9> sky_irradiance{};

    double panorama_bearing_deg = 0;  ///< The bearing of the middle of the user's sky image.
    double panorama_gain = 1;

    float lights = 0;     ///< How far windows and street lamps have come on, from 0 to 1.
    float lit_share = 0;  ///< The fraction of windows that are lit.
    float stars = 0;

    [[nodiscard]] bool sun_is_up() const { return to_sun.z > 0; }
    [[nodiscard]] glm::vec3 sky_on_level_ground() const {
        return sky_irradiance[0] + sky_irradiance[3] + sky_irradiance[7];
    }
};

/// Computes the light for one position of the sun. The exposure depends on the sun and sky alone, never on
/// the picture, so it cannot flicker. If `panorama` is not null, it replaces the atmosphere's sky.
[[nodiscard]] Daylight find_daylight(const Atmosphere& atmosphere, const PanoramaLight* panorama,
                                     glm::dvec3 to_sun, const Settings& settings,
                                     double solar_hour = usual_evening_hour);

}  // namespace sunfield
