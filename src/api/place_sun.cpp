#include "api/place_sun.h"

#include "core/fail.h"
#include "render/renderer.h"
#include "settings/values.h"
#include "sunfield/sun.h"

namespace sunfield {

std::string describe(const Moment& moment) {
    return moment.format(moment.instant) +
           (moment.zone.empty() ? " true solar time (for clock time, add --tz ZONE or an offset)" : "");
}

PlacedSun sun_at(const Moment& moment, const Settings& settings, LatLon place) {
    const SunSettings& chosen = settings.sun;
    const SunPosition sun = sun_position(moment.instant, place);
    const double azimuth = chosen.azimuth_deg.value_or(sun.azimuth_deg);
    // Tables drop the refraction at sunset. Here it tails off, or the twilight would jump in a film.
    const bool has_set = sun.altitude_deg < 0 && sun.apparent_altitude_deg == sun.altitude_deg;
    const double lifted_deg =
        sun.apparent_altitude_deg + (has_set ? 0.62 * glm::smoothstep(-6.0, -0.83, sun.altitude_deg) : 0);
    const double altitude = chosen.altitude_deg.value_or(chosen.refraction ? lifted_deg : sun.altitude_deg);
    const std::string time = moment.format(moment.instant);
    const std::string offset = time.substr(19);
    std::string when =
        fmt::format("{}, {} {}", time.substr(0, 10), time.substr(11, 5),
                    offset.empty() ? "solar time" : "UTC" + offset.substr(offset == "Z" ? 1 : 0));
    const bool by_hand = chosen.azimuth_deg || chosen.altitude_deg;
    if (by_hand) {
        when = fmt::format("Sun at azimuth {:.0f}°, altitude {:.0f}°", azimuth, altitude);
    }
    const double hour = 24 * glm::fract(true_solar_time(moment.instant, place.lon) / seconds_per_day);
    return {direction(azimuth, altitude), by_hand ? Shot().solar_hour : hour,
            settings.sky.night && altitude > 0 ? "" : when};
}

PlacedSun place_sun(const Settings& settings, LatLon place, Observer& observer) {
    const SunSettings& chosen = settings.sun;
    const Moment moment = parse_moment(chosen.time, chosen.zone, place);
    PlacedSun sun = sun_at(moment, settings, place);
    if (settings.sky.night) {
        return sun;
    }
    std::string when = "at " + describe(moment);
    if (chosen.azimuth_deg || chosen.altitude_deg) {
        when =
            chosen.azimuth_deg && chosen.altitude_deg ? "placed by hand" : "partly placed by hand, " + when;
    }
    observer.note(fmt::format("Sun: azimuth {:.1f}, altitude {:.1f} degrees, {}",
                              glm::mod(glm::degrees(std::atan2(sun.to_sun.x, sun.to_sun.y)), 360.0),
                              glm::degrees(std::asin(sun.to_sun.z)), when));
    if (sun.to_sun.z <= 0) {
        observer.warning(
            "the sun is below the horizon, so there is no direct light and there are no shadows.");
    }
    return sun;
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
