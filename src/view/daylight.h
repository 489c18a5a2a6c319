#pragma once

#include <array>

#include "settings/settings.h"
#include "sun/atmosphere.h"
#include "view/panorama_light.h"

namespace sunfield {

/// For a night whose hour is not known.
inline constexpr double usual_evening_hour = 21;

/// All the light of one moment, already multiplied by the exposure: a white surface that is well lit has a
/// radiance near 1.
struct Daylight {
    glm::dvec3 to_sun{0, 0, 1};
    glm::vec3 sun{0};  ///< Irradiance on a plane that faces it; zero once it has set.
    ColorTable sky;    ///< As `Atmosphere::sky`.

    /// Irradiance from the sky for a normal n, as the factors of 1, x, y, z, xy, yz, xz, zz and xx - yy.
    std::array<glm::vec3, 9> sky_irradiance{};

    double panorama_bearing_deg = 0;  ///< Of the middle of the user's sky image.
    double panorama_gain = 1;

    float lights = 0;     ///< How far windows and street lamps have come on.
    float lit_share = 0;  ///< Of the windows.
    float stars = 0;

    [[nodiscard]] bool sun_is_up() const { return to_sun.z > 0; }
    [[nodiscard]] glm::vec3 sky_on_level_ground() const {
        return sky_irradiance[0] + sky_irradiance[3] + sky_irradiance[7];
    }
};

/// The exposure follows the sun and sky alone, never the picture, so it cannot flicker. A panorama,
/// if there is one, takes the place of the atmosphere's sky.
[[nodiscard]] Daylight find_daylight(const Atmosphere& atmosphere, const PanoramaLight* panorama,
                                     glm::dvec3 to_sun, const Settings& settings,
                                     double solar_hour = usual_evening_hour);

}  // namespace sunfield
