#include "api/place_sun.h"

#include "core/fail.h"
#include "import/clock.h"
#include "settings/values.h"
#include "sunfield/sun.h"

namespace sunfield {

glm::dvec3 place_sun(const SunSettings& settings, LatLon place, Observer& observer) {
    const Moment moment = parse_moment(settings.time, settings.zone, place);
    const SunPosition sun = sun_position(moment.instant, place);
    const double azimuth = settings.azimuth_deg.value_or(sun.azimuth_deg);
    const double altitude =
        settings.altitude_deg.value_or(settings.refraction ? sun.apparent_altitude_deg : sun.altitude_deg);

    std::string when = "at " + moment.format(moment.instant);
    if (moment.zone.empty()) {
        when += " true solar time (for clock time, add --tz ZONE or an offset)";
    }
    if (settings.azimuth_deg || settings.altitude_deg) {
        when = settings.azimuth_deg && settings.altitude_deg ? "placed by hand"
                                                             : "partly placed by hand, " + when;
    }
    observer.note(fmt::format("Sun: azimuth {:.1f}, altitude {:.1f} degrees, {}", azimuth, altitude, when));
    if (altitude <= 0) {
        observer.warning(
            "the sun is below the horizon, so there is no direct light and there are no shadows.");
    }
    return direction(azimuth, altitude);
}

SunReport locate_sun(std::string_view place, std::string_view time, std::string_view zone) {
    LatLon where;
    try {
        parse_value(place, {}, where);
    } catch (const InputError& expected) {
        refuse("the place is {}, but must be {}.", in_quotes(place), expected.what());
    }
    const Moment moment = parse_moment(time, zone, where);
    const SunPosition sun = sun_position(moment.instant, where);
    const SunDay day = sun_day(moment.midday(), where);
    const auto format = [&](std::optional<Instant> instant) {
        return instant ? std::optional(moment.format(*instant)) : std::nullopt;
    };
    return {.time = moment.format(moment.instant),
            .utc = Moment{moment.instant, "Z"}.format(moment.instant),
            .is_solar_time = moment.zone.empty(),
            .altitude_deg = sun.altitude_deg,
            .apparent_altitude_deg = sun.apparent_altitude_deg,
            .azimuth_deg = sun.azimuth_deg,
            .solar_noon = moment.format(day.noon),
            .sunrise = format(day.rise),
            .sunset = format(day.set)};
}

}  // namespace sunfield
