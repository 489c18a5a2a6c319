#include "study/wind/wind_rose.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {

namespace {

/// Below this speed a vane shows no direction, and files write north.
constexpr float calm_m_s = 0.25F;

struct Observation {
    double speed_m_s;
    double weight;
    bool is_bare;
};

bool is_measured(const WeatherHour& hour) {
    return hour.has_own_wind && (hour.wind < calm_m_s || !std::isnan(hour.wind_from_deg));
}

/// Returns the step to which a file has rounded its directions.
double direction_step_deg(const Weather& weather) {
    for (const double step : {45.0, 22.5, 10.0, 5.0}) {
        const auto is_off = [&](const WeatherHour& hour) {
            return hour.wind >= calm_m_s && std::abs(std::remainder(hour.wind_from_deg, step)) > 0.51;
        };
        if (std::ranges::count_if(weather.hours, is_off) < std::ssize(weather.hours) / 10) {
            return step;
        }
    }
    return 1;
}

double mean_of(const std::vector<Observation>& hours, const auto& value) {
    double sum = 0;
    double weights = 1e-12;
    for (const Observation& hour : hours) {
        sum += hour.weight * value(hour);
        weights += hour.weight;
    }
    return sum / weights;
}

double scale_for(const std::vector<Observation>& hours, double shape) {
    const double mean_cube =
        mean_of(hours, [](const Observation& hour) { return std::pow(hour.speed_m_s, 3); });
    return std::max(std::cbrt(mean_cube / std::tgamma(1 + 3 / shape)), 1e-3);
}

/// Fits the shape as the European Wind Atlas does: the curve has the hours' mean cube of speed, and their
/// share above the mean. That follows the strong winds, which are the ones that matter. The share is counted
/// softly, since files give speeds in steps of a knot.
double shape_for(const std::vector<Observation>& hours) {
    const double mean = mean_of(hours, [](const Observation& hour) { return hour.speed_m_s; });
    const double above = mean_of(hours, [&](const Observation& hour) {
        return std::clamp(0.5 + (hour.speed_m_s - mean) / 0.5, 0.0, 1.0);
    });
    double low = 1.2;
    double high = 4;
    while (high - low > 1e-4) {
        const double shape = (low + high) / 2;
        (std::exp(-std::pow(mean / scale_for(hours, shape), shape)) < above ? low : high) = shape;
    }
    return low;
}

void check_hours(const Weather& weather, std::size_t measured) {
    if (measured < weather.hours.size() * 3 / 4) {
        refuse(
            "{}: only {} of its {} hours have both the wind's speed and its direction. Use a file with a "
            "whole year of wind.",
            weather.file, grouped(measured), grouped(weather.hours.size()));
    }
    std::set<float> directions;
    for (const WeatherHour& hour : weather.hours) {
        if (is_measured(hour) && hour.wind >= calm_m_s) {
            directions.insert(hour.wind_from_deg);
        }
    }
    if (directions.empty() || directions == std::set{0.0F}) {
        refuse(
            "{}: its wind's {} is 0 in every hour, so it was not measured. Use a file that has it, or give "
            "--from.",
            weather.file, directions.empty() ? "speed" : "direction");
    }
}

}  // namespace

std::size_t WindRose::prevailing() const {
    const auto energy = [](const SectorClimate& sector) {
        return sector.share * std::pow(sector.mean_m_s, 3);
    };
    return std::ranges::max_element(periods.front(), {}, energy) - periods.front().begin();
}

WindRose wind_rose(const Weather& weather, int sectors, bool is_south,
                   const std::function<bool(int)>& is_bare) {
    namespace chrono = std::chrono;
    WindRose rose;
    rose.measured_hours = std::ranges::count_if(weather.hours, is_measured);
    check_hours(weather, rose.measured_hours);
    const double step_deg = direction_step_deg(weather);
    const double width_deg = 360.0 / sectors;
    std::array<std::vector<std::vector<Observation>>, period_names.size()> sorted;
    sorted.fill(std::vector<std::vector<Observation>>(sectors));
    std::array<double, period_names.size()> totals{};
    for (std::size_t n = 0; n < weather.hours.size(); ++n) {
        const WeatherHour& hour = weather.hours[n];
        if (!is_measured(hour)) {
            continue;
        }
        const chrono::year_month_day date(chrono::sys_days(chrono::year(weather.year()) / 1 / 1) +
                                          chrono::days(n / 24));
        const auto month = static_cast<int>(static_cast<unsigned>(date.month()));
        const bool is_leafless = is_bare(static_cast<int>(n / 24));
        rose.mean_m_s += hour.wind / static_cast<double>(rose.measured_hours);
        rose.calm_share += hour.wind < calm_m_s ? 1 / static_cast<double>(rose.measured_hours) : 0;
        for (const int period : {0, 1 + (month + (is_south ? 6 : 0)) % 12 / 3}) {
            ++totals.at(period);
            // A rounded direction stands for its whole step, which may lie across two sectors or more.
            for (int sector = 0; sector < sectors && hour.wind >= calm_m_s; ++sector) {
                const double off_deg = std::remainder(hour.wind_from_deg - sector * width_deg, 360);
                const double overlap_deg = std::min(off_deg + step_deg / 2, width_deg / 2) -
                                           std::max(off_deg - step_deg / 2, -width_deg / 2);
                if (overlap_deg > 0) {
                    sorted.at(period)[sector].push_back({hour.wind, overlap_deg / step_deg, is_leafless});
                }
            }
        }
    }
    for (int sector = 0; sector < sectors; ++sector) {
        // A season has too few hours in a sector to give a shape of its own.
        const double shape = shape_for(sorted.front()[sector]);
        for (std::size_t period = 0; period < sorted.size(); ++period) {
            const std::vector<Observation>& hours = sorted.at(period)[sector];
            SectorClimate& climate = rose.periods.at(period).emplace_back(
                SectorClimate{0, scale_for(hours, shape), shape,
                              mean_of(hours, [](const Observation& hour) { return hour.speed_m_s; }),
                              mean_of(hours, [](const Observation& hour) { return hour.is_bare ? 1 : 0; })});
            std::ranges::for_each(
                hours, [&](const Observation& hour) { climate.share += hour.weight / totals.at(period); });
        }
    }
    return rose;
}

}  // namespace sunfield
