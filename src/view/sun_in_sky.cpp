#include "view/sun_in_sky.h"

#include "view/daylight.h"

namespace sunfield {

SunInSky sun_in_sky(Instant instant, const SunSettings& chosen, LatLon place) {
    const SunPosition sun = sun_position(instant, place);
    const double hour = 24 * glm::fract(true_solar_time(instant, place.lon) / seconds_per_day);
    return {chosen.azimuth_deg.value_or(sun.azimuth_deg),
            chosen.altitude_deg.value_or(chosen.refraction ? smooth_apparent_altitude_deg(sun)
                                                           : sun.altitude_deg),
            is_by_hand(chosen) ? usual_evening_hour : hour};
}

}  // namespace sunfield
