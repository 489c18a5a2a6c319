// The method is the SPA of Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications"
// (2004), with its series cut to the terms that matter at a thousandth of a degree.
#include "sun/position.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace sunfield {
namespace {

using glm::degrees;
using glm::radians;

constexpr double j2000_unix_s = 946728000;
constexpr double arcsecond = std::numbers::pi / (180 * 3600);
constexpr double rise_altitude_deg = -0.8333;

/// One term of VSOP87: amplitude * cos(phase + frequency * millennia), in units of 1e-8.
struct Term {
    double amplitude;
    double phase;
    double frequency;
};

constexpr auto longitude_0 = std::to_array<Term>({
    {175347046, 0, 0},           {3341656, 4.6692568, 6283.07585},
    {34894, 4.6261, 12566.1517}, {3497, 2.7441, 5753.3849},
    {3418, 2.8289, 3.5231},      {3136, 3.6277, 77713.7715},
    {2676, 4.4181, 7860.4194},   {2343, 6.1352, 3930.2097},
    {1324, 0.7425, 11506.7698},  {1273, 2.0371, 529.691},
    {1199, 1.1096, 1577.3435},   {990, 5.233, 5884.927},
    {902, 2.045, 26.298},        {857, 3.508, 398.149},
    {780, 1.179, 5223.694},      {753, 2.533, 5507.553},
    {505, 4.583, 18849.228},     {492, 4.205, 775.523},
    {357, 2.92, 0.067},          {317, 5.849, 11790.629},
    {284, 1.899, 796.298},       {271, 0.315, 10977.079},
    {243, 0.345, 5486.778},      {206, 4.806, 2544.314},
});
constexpr auto longitude_1 = std::to_array<Term>({
    {628331966747, 0, 0},
    {206059, 2.678235, 6283.07585},
    {4303, 2.6351, 12566.1517},
    {425, 1.59, 3.523},
});
constexpr auto longitude_2 =
    std::to_array<Term>({{52919, 0, 0}, {8720, 1.0721, 6283.0758}, {309, 0.867, 12566.152}});
constexpr auto distance_0 = std::to_array<Term>({{100013989, 0, 0}, {1670700, 3.0984635, 6283.07585}});

double sum(std::span<const Term> terms, double millennia) {
    double total = 0;
    for (const Term& term : terms) {
        total += term.amplitude * std::cos(term.phase + term.frequency * millennia);
    }
    return total * 1e-8;
}

/// Returns Delta T, which is terrestrial time minus universal time. The sun moves 0.001 degree in 90 s, so a
/// rough curve will do: a line through the 20th century, and the long-term parabola of Morrison and
/// Stephenson outside it.
double delta_t_s(double year) {
    const double centuries = (year - 1820) / 100;
    const double parabola = -20 + 32 * centuries * centuries;
    return year < 1900 ? parabola
                       : std::max(0.62 * (year - 1902), parabola - 0.5628 * std::max(0.0, 2150 - year));
}

/// The sun's position as seen from the centre of the Earth, with angles in radians.
struct Geocentric {
    double greenwich_hour_angle;
    double declination;
    double distance_au;
};

Geocentric geocentric(Instant instant) {
    const double days = (instant.unix_s - j2000_unix_s) / seconds_per_day;
    const double centuries = (days + delta_t_s(2000 + days / 365.25) / seconds_per_day) / 36525;
    const double t = centuries / 10;
    const double earth = sum(longitude_0, t) + t * (sum(longitude_1, t) + t * sum(longitude_2, t));
    const double distance = sum(distance_0, t);

    const double node = radians(125.04452 - 1934.136261 * centuries);
    const double twice_sun = 2 * radians(280.4665 + 36000.7698 * centuries);
    const double twice_moon = 2 * radians(218.3165 + 481267.8813 * centuries);
    const double nutation =
        arcsecond * (-17.2 * std::sin(node) - 1.32 * std::sin(twice_sun) - 0.23 * std::sin(twice_moon));
    const double obliquity =
        arcsecond * (84381.448 - 46.815 * centuries + 9.2 * std::cos(node) + 0.57 * std::cos(twice_sun));

    const double aberration = -20.4898 * arcsecond / distance;
    const double longitude = earth + std::numbers::pi + nutation + aberration;
    const double right_ascension = std::atan2(std::sin(longitude) * std::cos(obliquity), std::cos(longitude));
    const double sidereal =
        radians(280.46061837 + 360.98564736629 * days + 0.000387933 * centuries * centuries) +
        nutation * std::cos(obliquity);
    return {sidereal - right_ascension, std::asin(std::sin(obliquity) * std::sin(longitude)), distance};
}

double refraction_deg(double altitude_deg) {
    if (altitude_deg < rise_altitude_deg) {
        return 0;
    }
    constexpr double air = (1013.25 / 1010) * (283.0 / (273 + 12));
    return air * 1.02 / (60 * std::tan(radians(altitude_deg + 10.3 / (altitude_deg + 5.11))));
}

/// Finds a sunrise or sunset between two moments by bisection, and stores it in `day`. Does nothing if the
/// sun is on the same side of the horizon at both. Near the poles it may rise after noon, or set before.
void find_crossing(double from_s, double to_s, LatLon place, SunDay& day) {
    const auto is_up = [&](double s) { return sun_position({s}, place).altitude_deg > rise_altitude_deg; };
    const bool starts_up = is_up(from_s);
    if (starts_up == is_up(to_s)) {
        return;
    }
    while (std::abs(to_s - from_s) > 0.05) {
        const double middle = (from_s + to_s) / 2;
        (is_up(middle) == starts_up ? from_s : to_s) = middle;
    }
    (starts_up ? day.set : day.rise) = Instant{from_s};
}

}  // namespace

SunPosition sun_position(Instant instant, LatLon place) {
    const Geocentric sun = geocentric(instant);
    const double hour_angle = sun.greenwich_hour_angle + radians(place.lon);
    const double lat = radians(place.lat);
    const double toward_meridian = std::cos(sun.declination) * std::cos(hour_angle);
    const double east = -std::cos(sun.declination) * std::sin(hour_angle);
    const double north = std::sin(sun.declination) * std::cos(lat) - toward_meridian * std::sin(lat);
    const double parallax = 8.794 * arcsecond / sun.distance_au;
    const double up = std::sin(sun.declination) * std::sin(lat) + toward_meridian * std::cos(lat) - parallax;
    const double altitude = degrees(std::atan2(up, std::hypot(east, north)));
    return {std::fmod(degrees(std::atan2(east, north)) + 360, 360), altitude,
            altitude + refraction_deg(altitude)};
}

double smooth_apparent_altitude_deg(const SunPosition& sun) {
    return sun.altitude_deg < rise_altitude_deg
               ? sun.altitude_deg + 0.62 * glm::smoothstep(-6.0, -0.83, sun.altitude_deg)
               : sun.apparent_altitude_deg;
}

double true_solar_time(Instant instant, double lon) {
    const double hour_angle_s = degrees(geocentric(instant).greenwich_hour_angle) * 240;
    const double equation_of_time_s =
        std::remainder(hour_angle_s + seconds_per_day / 2 - instant.unix_s, seconds_per_day);
    return instant.unix_s + lon * 240 + equation_of_time_s;
}

Instant from_true_solar_time(double solar_s, double lon) {
    Instant instant{solar_s - lon * 240};
    for (int round = 0; round < 3; ++round) {
        instant.unix_s += solar_s - true_solar_time(instant, lon);
    }
    return instant;
}

SunDay sun_day(Instant instant, LatLon place) {
    // The extra millisecond keeps a midnight from `from_true_solar_time` from rounding into the day before.
    const double date = std::floor((true_solar_time(instant, place.lon) + 0.001) / seconds_per_day);
    const double noon = from_true_solar_time((date + 0.5) * seconds_per_day, place.lon).unix_s;
    SunDay day{{noon}, std::nullopt, std::nullopt};
    find_crossing(noon - seconds_per_day / 2, noon, place, day);
    find_crossing(noon, noon + seconds_per_day / 2, place, day);
    return day;
}

Instant pleasant_afternoon(LatLon place) {
    constexpr double march_21_2026 = 20533;  // Days since 1970.
    constexpr double september_23_2026 = 20719;
    constexpr int weeks_to_midsummer = 13;
    const double spring = place.lat >= 0 ? march_21_2026 : september_23_2026;
    constexpr double hour = 15.5;
    for (int week = 0;; ++week) {
        const Instant instant =
            from_true_solar_time((spring + 7 * week + hour / 24) * seconds_per_day, place.lon);
        if (week == weeks_to_midsummer || sun_position(instant, place).altitude_deg >= 26) {
            return instant;
        }
    }
}

}  // namespace sunfield
