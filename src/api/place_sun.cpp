#include "api/place_sun.h"

#include "core/fail.h"
#include "settings/values.h"
#include "sunfield/sun.h"
#include "view/sun_in_sky.h"

namespace sunfield {

std::string describe(const Moment& moment) {
    return moment.format(moment.instant) +
           (moment.zone.empty() ? " true solar time (for clock time, add --tz ZONE or an offset)" : "");
}

PlacedSun sun_at(const Moment& moment, const Settings& settings, LatLon place) {
    const SunInSky sun = sun_in_sky(moment.instant, settings.sun, place);
    const std::string time = moment.format(moment.instant);
    const std::string offset = time.substr(19);
    std::string when =
        fmt::format("{}, {} {}", time.substr(0, 10), time.substr(11, 5),
                    offset.empty() ? "solar time" : "UTC" + offset.substr(offset == "Z" ? 1 : 0));
    if (is_by_hand(settings.sun)) {
        when = fmt::format("Sun at azimuth {:.0f}°, altitude {:.0f}°", sun.azimuth_deg, sun.altitude_deg);
    }
    return {sun.to_sun(), sun.solar_hour, settings.sky.night && sun.altitude_deg > 0 ? "" : when,
            moment.instant};
}

PlacedSun place_sun(const Settings& settings, LatLon place, Observer& observer) {
    const SunSettings& chosen = settings.sun;
    const Moment moment = parse_moment(chosen.time, chosen.zone, place);
    PlacedSun sun = sun_at(moment, settings, place);
    if (settings.sky.night) {
        return sun;
    }
    std::string when = "at " + describe(moment);
    if (is_by_hand(chosen)) {
        when =
            chosen.azimuth_deg && chosen.altitude_deg ? "placed by hand" : "partly placed by hand, " + when;
    }
    observer.note(fmt::format("Sun: azimuth {:.1f}, altitude {:.1f} degrees, {}",
                              glm::mod(azimuth_of(sun.to_sun), 360.0), altitude_of(sun.to_sun), when));
    if (sun.to_sun.z <= 0) {
        observer.warning(
            "the sun is below the horizon, so there is no direct light and there are no shadows.");
    }
    return sun;
}

void warn_of_far_origin(const Box2& built, Observer& observer) {
    constexpr double far_m = 10'000;
    if (const double away_m = built.empty() ? 0 : built.distance({0, 0}); away_m > far_m) {
        observer.warning(fmt::format(
            "site.origin lies {:.0f} km from the buildings, and pictures show the sun and the north of the "
            "origin, which differ from theirs. Move site.origin to the buildings, or leave it out.",
            away_m / 1000));
    }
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
    const bool is_polar = !day.rise && !day.set;
    const bool is_up_at_noon = sun_position(day.noon, where).altitude_deg > -0.833;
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
            .sunset = format(day.set),
            .is_polar_day = is_polar && is_up_at_noon,
            .is_polar_night = is_polar && !is_up_at_noon};
}

}  // namespace sunfield
