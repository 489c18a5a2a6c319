#include "study/solar/weather_year.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "site/terrain.h"
#include "sun/perez.h"

namespace sunfield {
namespace {

constexpr int suspect_shift_min = 15;
constexpr double far_km = 50;

double new_year_s(const Weather& weather) {
    return Calendar{weather.year(), 0, {{0, static_cast<int>(3600 * weather.utc_offset_h)}}}
        .instant({})
        .unix_s;
}

/// Returns the sum of squared differences between direct plus diffuse light and global light, over every
/// fifth day, with the clock shifted by `shift_min`.
double misfit(const Weather& weather, int shift_min) {
    const double start_s = new_year_s(weather) + 1800 + 60 * shift_min;
    double sum = 0;
    for (std::size_t hour = 0; hour < weather.hours.size(); hour += hour % 24 == 23 ? 97 : 1) {
        if (const WeatherHour& one = weather.hours[hour]; one.direct_normal > 0) {
            const double altitude_deg =
                sun_position({start_s + 3600 * static_cast<double>(hour)}, weather.place)
                    .apparent_altitude_deg;
            sum += std::pow(one.direct_normal * std::max(std::sin(glm::radians(altitude_deg)), 0.0) +
                                one.diffuse_horizontal - one.global_horizontal,
                            2);
        }
    }
    return sum;
}

/// Returns the light of a clear sky: Meinel's model of the beam, and a tenth of that as diffuse light.
WeatherHour clear_sky(glm::dvec3 to_sun) {
    const auto direct = static_cast<float>(
        to_sun.z > 0 ? 1353 * std::pow(0.7, std::pow(air_mass(glm::degrees(std::asin(to_sun.z))), 0.678))
                     : 0);
    return {direct * static_cast<float>(to_sun.z + 0.1), direct, direct / 10};
}

/// Warns of a distant station or a clock that does not fit, and returns the shift to use, in minutes.
double check(const Weather& weather, LatLon site, std::optional<double> chosen_min, Observer& observer) {
    const auto direction = [](LatLon place) { return direction_at(place.lon, place.lat); };
    if (const double away_km =
            earth_radius_m / 500 *
            std::asin(std::min(glm::distance(direction(site), direction(weather.place)) / 2, 1.0));
        away_km > far_km) {
        observer.warning(
            fmt::format("{}: its station is {:.0f} km from the site. Its hours were moved to the site's "
                        "solar time, but the climate may differ.",
                        weather.file, away_km));
    }
    const int best_min = best_shift_min(weather);
    if (!chosen_min) {
        observer.note(fmt::format(
            "Weather: {:+} minutes on the file's clock fit its radiation best, and were used.", best_min));
    } else if (std::abs(best_min - *chosen_min) >= suspect_shift_min) {
        observer.warning(
            fmt::format("{}: its radiation does not fit its clock. It fits best with the sun {} minutes {}, "
                        "which changes east and west faces most. To correct that, add --set solar.shift={}.",
                        weather.file, std::abs(best_min), best_min > 0 ? "later" : "earlier", best_min));
    }
    return chosen_min.value_or(best_min);
}

}  // namespace

int best_shift_min(const Weather& weather) {
    int best = 0;
    double least = misfit(weather, 0);
    for (const int step : {60, 10, 1}) {
        const int around = best;
        for (int tried = -11; tried <= 11; ++tried) {
            if (const double found = misfit(weather, around + tried * step); found < least) {
                least = found;
                best = around + tried * step;
            }
        }
    }
    return best;
}

Climate::Climate(const std::optional<Weather>& weather, LatLon place, const Settings& settings,
                 Observer& observer)
    : weather_(weather),
      shift_min_(weather ? check(*weather, place, settings.solar.shift_min, observer) : 0),
      parts_(std::clamp(static_cast<int>(std::lround(60 / settings.study.step_min.value_or(60))), 1, 12)),
      refraction_(settings.sun.refraction) {}

WeatherYear Climate::year_in(const LocalFrame& frame) const {
    const LatLon site = frame.place;
    const Weather file = weather_.value_or(Weather{.file{},
                                                   .station{},
                                                   .place = site,
                                                   .utc_offset_h = site.lon / 15,
                                                   .hours = std::vector<WeatherHour>(8760)});
    const double start_s = new_year_s(file) + 60 * shift_min_ + 240 * (file.place.lon - site.lon);
    const Timing timing{.frame = frame, .zone{}, .refraction = refraction_};
    WeatherYear year;
    for (int slot = 0; slot < 24 * parts_; ++slot) {
        for (int day = 0; day < std::ssize(file.hours) / 24; ++day) {
            const Date date{file.year(), day};
            const glm::dvec3 to_sun = frame.to_site(
                timing.to_sun({start_s + seconds_per_day * day + 3600 * (slot + 0.5) / parts_}));
            const WeatherHour hour = weather_ ? file.hours[24 * day + slot / parts_] : clear_sky(to_sun);
            if (hour.direct_normal > 0 || hour.diffuse_horizontal > 0) {
                year.times.push_back({date, date.month(), to_sun, hour, 1.F / static_cast<float>(parts_)});
            }
        }
    }
    std::ranges::stable_partition(year.times, &Daytime::is_sunny);
    return year;
}

std::string Climate::source() const {
    if (!weather_) {
        return "A clear sky all year, since no weather was given";
    }
    return fmt::format("{} ({}), clock shifted by {:g} minutes, {} hours filled in",
                       std::filesystem::path(weather_->file).filename().string(), weather_->station,
                       shift_min_, weather_->filled_hours);
}

}  // namespace sunfield
