#include "sunfield/sun.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "json/json.h"

namespace sunfield::cli {
namespace {

std::string as_text(const SunReport& sun) {
    const char* none = sun.is_polar_day     ? "none: it is polar day, and the sun stays up"
                       : sun.is_polar_night ? "none: it is polar night, and the sun stays down"
                                            : "none on this day";
    return fmt::format(
        "Time         {} ({})\n"
        "Azimuth      {:.3f} degrees, clockwise from true north\n"
        "Altitude     {:.3f} degrees ({:.3f} with refraction)\n"
        "Sunrise      {}\n"
        "Solar noon   {}\n"
        "Sunset       {}\n",
        sun.time, sun.utc, sun.azimuth_deg, sun.altitude_deg, sun.apparent_altitude_deg,
        sun.sunrise.value_or(none), sun.solar_noon, sun.sunset.value_or(none));
}

}  // namespace

Command sun_command() {
    return {"sun",
            "Say where the sun is, and when it rises and sets",
            "  sunfield sun --at 47.37,8.54 --time 2026-06-21T15:00 --tz Europe/Zurich\n"
            "  sunfield sun --at -33.92,18.42 --time 2026-06-21T12:00 --json",
            {{"--at", "LAT,LON", "Latitude and longitude in degrees; south and west are negative",
              Option::Use::required},
             {"--time", "TIME", "Date and time in ISO 8601: true solar time unless it has an offset or --tz",
              Option::Use::required},
             {"--tz", "ZONE", "Time zone, such as Europe/Zurich, which makes --time local clock time"},
             {"--json", "", "Print the sun's position and times as JSON"}},
            [](const Arguments& arguments, Terminal& terminal) {
                const SunReport sun =
                    locate_sun(arguments.one("--at"), arguments.one("--time"), arguments.one("--tz"));
                if (sun.is_solar_time) {
                    terminal.note("Times are true solar time. For clock time, add --tz ZONE or an offset.");
                }
                terminal.result(arguments.has("--json") ? sun_json(sun) : as_text(sun));
            }};
}

}  // namespace sunfield::cli
