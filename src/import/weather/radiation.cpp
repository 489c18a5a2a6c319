#include "import/weather/radiation.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>

#include "core/fail.h"
#include "core/text.h"
#include "sun/position.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;

struct Component {
    float WeatherHour::*member;
    std::string_view name;
};

constexpr std::array<Component, 3> components{{{&WeatherHour::global_horizontal, "global horizontal"},
                                               {&WeatherHour::direct_normal, "direct normal (beam)"},
                                               {&WeatherHour::diffuse_horizontal, "diffuse horizontal"}}};

/// Measured years satisfy the closure equation to within a few percent, even with a clock that is an hour
/// out.
constexpr double most_imbalance = 0.15;

void complete(WeatherHour& hour, float sine) {
    // Near the horizon, a small error in the difference would become a blinding beam.
    constexpr float least_sine = 0.06F;
    constexpr float strongest_beam = 1100;
    if (std::isnan(hour.global_horizontal)) {
        hour.global_horizontal = hour.direct_normal * sine + hour.diffuse_horizontal;
    } else if (std::isnan(hour.diffuse_horizontal)) {
        hour.diffuse_horizontal = std::max(0.F, hour.global_horizontal - hour.direct_normal * sine);
    } else if (std::isnan(hour.direct_normal)) {
        const float level = sine > 0 ? hour.global_horizontal - hour.diffuse_horizontal : 0;
        hour.direct_normal = std::clamp(level / std::max(sine, least_sine), 0.F, strongest_beam);
    }
}

/// The year's irradiation of a horizontal surface, in kWh/m2, over the hours that have all three components.
struct Balance {
    double global = 0;
    double parts = 0;  ///< The sum of direct and diffuse radiation.

    Balance(const Weather& weather, const std::vector<float>& sines) {
        for (std::size_t i = 0; i < sines.size(); ++i) {
            const WeatherHour& hour = weather.hours[i];
            if (const double sum = hour.direct_normal * sines[i] + hour.diffuse_horizontal;
                !std::isnan(sum + hour.global_horizontal)) {
                global += hour.global_horizontal / 1000;
                parts += sum / 1000;
            }
        }
    }

    [[nodiscard]] bool closes(double tolerance) const {
        return std::abs(global - parts) <= tolerance * std::max(global, parts);
    }
};

/// Marks a kind of radiation as lacking on each day on which it is zero although the other two say that it
/// was not. Returns the number of hours that were marked.
std::size_t mark_zeroed_days(Weather& weather, const std::vector<float>& sines, const Component& component) {
    constexpr double least_gap_wh_m2 = 150;
    std::size_t marked = 0;
    for (std::size_t first = 0; first < sines.size(); first += 24) {
        const std::span<WeatherHour> day = std::span(weather.hours).subspan(first, 24);
        if (!std::ranges::all_of(day, [&](const WeatherHour& hour) { return hour.*component.member == 0; })) {
            continue;
        }
        double global = 0;
        double parts = 0;
        for (std::size_t i = 0; i < day.size(); ++i) {
            global += day[i].global_horizontal;
            parts += day[i].direct_normal * sines[first + i] + day[i].diffuse_horizontal;
        }
        const double gap = component.member == &WeatherHour::global_horizontal ? parts : global - parts;
        if (gap > std::max(least_gap_wh_m2, 0.05 * global)) {
            for (WeatherHour& hour : day) {
                hour.*component.member = std::numeric_limits<float>::quiet_NaN();
            }
            marked += day.size();
        }
    }
    return marked;
}

/// Says what was wrong with `lacking` hours, of which `zeroed` were zero and the others missing.
std::string_view fault_name(std::size_t zeroed, std::size_t lacking) {
    if (zeroed == 0) {
        return "missing";
    }
    return zeroed == lacking ? "zero" : "zero or missing";
}

/// Refuses radiation that is too small to be in Wh/m2. The brightest hour of a year has hundreds of Wh/m2
/// anywhere on Earth, which is under 5 in kWh or MJ.
void require_watt_hours(const Weather& weather) {
    constexpr float least_peak = 10;
    float peak = 0;
    for (const WeatherHour& hour : weather.hours) {
        peak = std::max({peak, hour.global_horizontal, hour.direct_normal, hour.diffuse_horizontal});
    }
    if (peak < least_peak) {
        refuse(
            "{}: its radiation never exceeds {:g}, so it is probably in kWh/m2 or MJ/m2. An EPW file holds "
            "Wh/m2. Convert its three columns of radiation.",
            weather.file, peak);
    }
}

}  // namespace

std::vector<float> sun_sines(const Weather& weather) {
    const chrono::sys_seconds new_year = chrono::sys_days(chrono::year(weather.year()) / 1 / 1);
    const double start_s =
        static_cast<double>(new_year.time_since_epoch().count()) - 3600 * weather.utc_offset_h;
    std::vector<float> sines(weather.hours.size());
    for (std::size_t hour = 0; hour < sines.size(); ++hour) {
        const SunPosition sun =
            sun_position({start_s + 3600 * (static_cast<double>(hour) + 0.5)}, weather.place);
        sines[hour] = static_cast<float>(std::max(0.0, std::sin(glm::radians(sun.apparent_altitude_deg))));
    }
    return sines;
}

void complete_radiation(Weather& weather, std::vector<std::string>& warnings) {
    const std::vector<float> sines = sun_sines(weather);
    const auto is_empty = [&](const Component& component) {
        return std::ranges::none_of(weather.hours,
                                    [&](const WeatherHour& hour) { return hour.*component.member > 0; });
    };
    if (is_empty(components[1]) && is_empty(components[2])) {
        refuse(
            "{}: both its direct and its diffuse radiation are zero or missing all year, and Sunfield cannot "
            "tell them apart in the global radiation. Get a weather file that has them.",
            weather.file);
    }
    require_watt_hours(weather);
    for (const Component& component : components) {
        const bool is_left_at_zero = is_empty(component) && !Balance(weather, sines).closes(0.02);
        const std::size_t zeroed =
            is_left_at_zero ? sines.size() : mark_zeroed_days(weather, sines, component);
        std::size_t lacking = 0;
        for (std::size_t i = 0; i < sines.size(); ++i) {
            WeatherHour& hour = weather.hours[i];
            if (is_left_at_zero || std::isnan(hour.*component.member)) {
                hour.*component.member = std::numeric_limits<float>::quiet_NaN();
                complete(hour, sines[i]);
                // An hour that also lacks another kind has nothing to work from.
                hour.*component.member = std::isnan(hour.*component.member) ? 0 : hour.*component.member;
                ++lacking;
            }
        }
        if (lacking > 0) {
            warnings.push_back(fmt::format(
                "{}: its {} radiation is {} for {}, so it was worked out from the other two kinds and the "
                "height of the sun.",
                weather.file, component.name, fault_name(zeroed, lacking), counted(lacking, "hour")));
        }
    }
    if (is_empty(components[1])) {
        warnings.push_back(
            fmt::format("{}: its direct normal (beam) radiation is zero all year, so the sun never shines. "
                        "Check the file.",
                        weather.file));
    } else if (const Balance year(weather, sines); !year.closes(most_imbalance)) {
        warnings.push_back(fmt::format(
            "{}: its direct and diffuse radiation add up to {:.0f} kWh/m2 a year, but its global radiation "
            "to "
            "{:.0f}. Results follow the first figure. Check the order of its columns, and the place and time "
            "zone in its LOCATION.",
            weather.file, year.parts, year.global));
    }
}

}  // namespace sunfield
