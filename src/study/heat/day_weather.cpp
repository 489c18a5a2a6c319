#include "study/heat/day_weather.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "sun/perez.h"

namespace sunfield {
namespace {

constexpr float solar_constant = 1361;

/// Returns the strongest beam that a clean sky lets through at that sine of the sun's altitude.
float strongest_beam(float sine) {
    return sine > 0 ? solar_constant * static_cast<float>(std::pow(
                                           0.8, std::pow(air_mass(glm::degrees(std::asin(sine))), 0.678)))
                    : 0;
}

/// Returns the global radiation under a clear sky, after Haurwitz (1945).
float clear_global(float sine) {
    return sine > 0 ? 1098 * sine * std::exp(-0.057F / sine) : 0;
}

/// Returns the diffuse fraction of the global radiation at a clearness index, after Erbs, Klein and Duffie
/// (1982).
float diffuse_fraction(float k) {
    return k <= 0.22F ? 1 - 0.09F * k
           : k > 0.8F ? 0.165F
                      : 0.9511F + k * (-0.1604F + k * (4.388F + k * (-16.638F + k * 12.336F)));
}

/// Returns the emissivity of a clear sky. Air near the ground is warmer than the sky by day and cooler at
/// night, so no one formula suits both: that of Prata (1996) serves at night, and that of Dilley and O'Brien
/// (1998) in sunshine.
float clear_emissivity(const WeatherStep& step) {
    const float air_k = step.air_c + freezing_k;
    const float water_cm = 46.5F * step.vapour_hpa / air_k;
    const float at_night = 1 - (1 + water_cm) * std::exp(-std::sqrt(1.2F + 3 * water_cm));
    const float by_day =
        (59.38F + 113.7F * std::pow(air_k / 273.16F, 6.F) + 96.96F * std::sqrt(water_cm / 2.5F)) /
        black_body(air_k);
    return glm::mix(at_night, by_day, glm::smoothstep(-0.1F, 0.2F, step.to_sun.z));
}

/// A record's values in the form in which they are averaged. Each may be NaN.
enum Value : std::uint8_t { air, vapour, direct, diffuse, wind, east, north, sky_long, cloud, value_count };
using Values = std::array<float, value_count>;

class DayMaker {
public:
    DayMaker(DayNumber source, const HeatDay& lit_as, const WeatherLog& log, const LocalFrame& frame,
             const Settings& settings)
        : log_(log),
          settings_(settings),
          timing_{.frame = frame, .zone{}, .refraction = settings.sun.refraction},
          source_(source),
          start_s_(HeatDay{source, lit_as.utc_offset_s}.start_s()),
          made_{{lit_as.number, lit_as.utc_offset_s}},
          records_(log.records_in(start_s_ - edge_s, start_s_ + seconds_per_day + edge_s)) {}

    DayWeather make() {
        std::ranges::transform(records_, std::back_inserter(values_),
                               [&](const WeatherRecord& one) { return values_of(one); });
        for (int step = 0; step < steps_in_day; ++step) {
            means_.at(step) = mean_in(step);
        }
        find_gap();
        find_fault();
        if (made_.gap.empty()) {
            for (int step = 0; step < steps_in_day; ++step) {
                fill(step);
            }
            check_clock();
            fill_wind();
            fill_sky();
        }
        return made_;
    }

private:
    /// The rows of single times may stop this much short of either midnight.
    static constexpr double edge_s = 1800;

    [[nodiscard]] float mean_sine(const WeatherRecord& record) const {
        float sum = 0;
        for (const double share : {0.125, 0.375, 0.625, 0.875}) {
            sum += static_cast<float>(
                std::max(timing_.to_sun({glm::mix(record.start_s, record.end_s, share)}).z, 0.0));
        }
        return sum / 4;
    }

    /// Returns the direct and the diffuse radiation. Any two of the three kinds give them, and so does the
    /// global alone.
    glm::vec2 light_of(const WeatherRecord& record) {
        const auto positive = [](float value) { return value < 0 ? 0 : value; };
        const float global = positive(record.reading.global_w_m2);
        float beam = positive(record.reading.direct_w_m2);
        float scattered = positive(record.reading.diffuse_w_m2);
        const float sine = mean_sine(record);
        // Tables write 0 for what was not measured.
        if (beam + scattered < 0.5F * global - 20) {
            beam = scattered = no_value;
            made_.assumptions.insert(
                "In some rows the direct and diffuse radiation fall far short of the global, so only that "
                "was used.");
        }
        if (!is_gap(beam) && !is_gap(scattered)) {
            return {beam, scattered};
        }
        if (is_gap(global)) {
            // Loggers often leave the night empty.
            return glm::vec2(sine > 0 ? no_value : 0);
        }
        if (is_gap(beam) && is_gap(scattered)) {
            scattered = global * diffuse_fraction(global / (solar_constant * std::max(sine, 0.065F)));
            made_.assumptions.insert(
                "The weather has only global radiation, which was split into direct and diffuse after Erbs.");
        }
        const float usable = std::min(
            is_gap(beam) ? positive(global - scattered) / std::max(sine, 0.01F) : beam, strongest_beam(sine));
        return {usable, positive(global - usable * sine)};
    }

    Values values_of(const WeatherRecord& record) {
        const WeatherReading& reading = record.reading;
        const glm::vec2 light = light_of(record);
        const glm::vec2 from = direction_at(reading.wind_from_deg, 0);
        const float vapour_hpa =
            is_gap(reading.humidity_pct)
                ? saturation_hpa(reading.dew_point_c)
                : saturation_hpa(reading.air_c) * std::min(reading.humidity_pct, 100.F) / 100;
        return {reading.air_c,
                vapour_hpa,
                light.x,
                light.y,
                reading.wind_m_s,
                from.x,
                from.y,
                reading.sky_long_w_m2,
                reading.cloud_tenths / 10};
    }

    [[nodiscard]] Values mean_between(double from_s, double to_s) const {
        Values sums{};
        Values weights{};
        for (std::size_t i = 0; i < records_.size(); ++i) {
            const auto overlap_s =
                static_cast<float>(std::min(records_[i].end_s, to_s) - std::max(records_[i].start_s, from_s));
            for (std::size_t value = 0; value < value_count && overlap_s > 1; ++value) {
                sums.at(value) += is_gap(values_[i].at(value)) ? 0 : overlap_s * values_[i].at(value);
                weights.at(value) += is_gap(values_[i].at(value)) ? 0 : overlap_s;
            }
        }
        std::ranges::transform(sums, weights, sums.begin(),
                               [](float sum, float weight) { return weight > 0 ? sum / weight : no_value; });
        return sums;
    }

    [[nodiscard]] Values mean_in(int step) const {
        const double from_s = start_s_ + step * heat_step_s;
        const Values mean = mean_between(from_s, from_s + heat_step_s);
        const bool is_at_edge = (std::min(step, steps_in_day - 1 - step) + 1) * heat_step_s <= edge_s;
        return is_gap(mean[air]) && is_at_edge && log_.is_of_instants()
                   ? mean_between(from_s - edge_s, from_s + heat_step_s + edge_s)
                   : mean;
    }

    /// Returns the time of the first gap in a value, such as "from 13:00 to 15:00", or nothing if it has
    /// none.
    [[nodiscard]] std::string gap_in(Value value) const {
        const auto lacks = [&](const Values& mean) { return is_gap(mean.at(value)); };
        const auto* first = std::ranges::find_if(means_, lacks);
        const auto clock = [&](const Values* step) {
            return time_text(static_cast<double>(step - means_.data()) * heat_step_s / 60);
        };
        return first == means_.end() ? ""
                                     : fmt::format("from {} to {}", clock(first),
                                                   clock(std::find_if_not(first, means_.end(), lacks)));
    }

    [[nodiscard]] bool ever_has(float WeatherReading::*member) const {
        return std::ranges::any_of(records_,
                                   [&](const WeatherRecord& one) { return !is_gap(one.reading.*member); });
    }

    void find_gap() {
        const std::string day = date_numbered(source_).text();
        const bool has_light =
            ever_has(&WeatherReading::global_w_m2) || ever_has(&WeatherReading::diffuse_w_m2);
        const bool has_humidity =
            ever_has(&WeatherReading::humidity_pct) || ever_has(&WeatherReading::dew_point_c);
        for (const auto& [value, name, is_known] :
             {std::tuple(air, "air temperature (air_c)", ever_has(&WeatherReading::air_c)),
              {vapour, "humidity (rh_pct or dew_point_c)", has_humidity},
              {direct, "global radiation (ghi_w_m2)", has_light}}) {
            if (const std::string when = gap_in(value); made_.gap.empty() && (!is_known || !when.empty())) {
                made_.gap = is_known ? fmt::format("it has no {} on {} {}", name, day, when)
                                     : fmt::format("it has no {} on {}", name, day);
            }
        }
        if (std::ranges::none_of(records_, [&](const WeatherRecord& one) {
                return std::abs(one.start_s - start_s_ - seconds_per_day / 2) < 11 * 3600;
            })) {
            made_.gap = fmt::format("it has no rows for {}", day);
        }
    }

    /// A value that no weather can have makes the day as unusable as a gap does.
    void find_fault() {
        constexpr float most_spike_k = 10;
        for (std::size_t i = 0; i < records_.size() && made_.gap.empty(); ++i) {
            const WeatherReading& reading = records_[i].reading;
            const auto rise_from = [&](std::size_t other) {
                return other < records_.size() ? reading.air_c - records_[other].reading.air_c : no_value;
            };
            const std::string when =
                fmt::format("{} at {}", date_numbered(source_).text(),
                            time_text(std::max(records_[i].start_s - start_s_, 0.0) / 60));
            if (std::abs(rise_from(i - 1)) > most_spike_k && std::abs(rise_from(i + 1)) > most_spike_k &&
                rise_from(i - 1) * rise_from(i + 1) > 0) {
                made_.gap = fmt::format("its air temperature (air_c) jumps to {:g} °C and back on {}",
                                        reading.air_c, when);
            } else if (reading.sky_long_w_m2 < 0.4F * black_body(reading.air_c + freezing_k)) {
                made_.gap = fmt::format(
                    "its long-wave radiation (sky_long_w_m2) is {:g} W/m² on {}, which is less than any sky "
                    "gives; it must be what arrives, not the net loss",
                    reading.sky_long_w_m2, when);
            }
        }
    }

    /// Returns the minutes by which the middle of the day's sunlight comes after the sun's noon, or 0 unless
    /// the day is clear enough to tell.
    [[nodiscard]] double minutes_late() const {
        glm::dvec2 measured(0);
        glm::dvec2 clear(0);
        for (const WeatherRecord& record : records_) {
            const glm::dvec2 moments = glm::dvec2(1, (record.start_s + record.end_s) / 2 - start_s_) *
                                       (record.end_s - record.start_s);
            measured += static_cast<double>(std::fmax(record.reading.global_w_m2, 0.F)) * moments;
            clear += static_cast<double>(clear_global(mean_sine(record))) * moments;
        }
        return clear.x > 0 && measured.x > 0.85 * clear.x ? (measured.y / measured.x - clear.y / clear.x) / 60
                                                          : 0;
    }

    /// The sky around the sun is brighter in proportion to the beam, after Hay and Davies (1980).
    void fill(int index) {
        const Values& mean = means_.at(index);
        WeatherStep& step = made_.day.steps.at(index);
        step.to_sun = timing_.frame.ray(timing_.to_sun({made_.day.start_s() + (index + 0.5) * heat_step_s}));
        step.air_c = mean[air];
        step.vapour_hpa = mean[vapour];
        const float beam = std::min(mean[direct], strongest_beam(std::min(step.to_sun.z, 1.F)));
        const float circumsolar = mean[diffuse] * beam / solar_constant / std::max(step.to_sun.z, 0.1F);
        step.beam = beam + circumsolar;
        step.diffuse = mean[diffuse] - circumsolar * std::max(step.to_sun.z, 0.F);
    }

    void check_clock() {
        const float in_the_dark =
            made_.day.mean([](const WeatherStep& step) { return step.to_sun.z < -0.04F ? step.diffuse : 0; });
        if (in_the_dark > 2 + 0.015F * made_.day.mean(&WeatherStep::global)) {
            made_.doubts.push_back(
                fmt::format("on {} it has sunlight while the site is dark. Check the offset of its times, "
                            "and that it is the site's weather.",
                            date_numbered(source_).text()));
        } else if (const double late_min = minutes_late(); std::abs(late_min) > 40) {
            made_.doubts.push_back(fmt::format(
                "on {} its sunlight comes {:.0f} minutes {} than the site's sun. Check the offset of its "
                "times, "
                "and summer time.",
                date_numbered(source_).text(), std::abs(late_min), late_min > 0 ? "later" : "earlier"));
        }
    }

    void doubt_gap(Value value, const char* name, const char* remedy) {
        if (const std::string when = gap_in(value);
            !when.empty() &&
            !std::ranges::all_of(means_, [&](const Values& mean) { return is_gap(mean.at(value)); })) {
            made_.doubts.push_back(fmt::format("it has no {} on {} {}, so {}.", name,
                                               date_numbered(source_).text(), when, remedy));
        }
    }

    void fill_wind() {
        glm::vec2 measured(0);
        for (const Values& mean : means_) {
            measured += is_gap(mean[wind]) ? glm::vec2(0) : glm::vec2(mean[wind], 1);
        }
        made_.day.has_own_wind = measured.y > 0;
        if (measured.y == 0) {
            made_.assumptions.insert(
                fmt::format("The weather has no wind, so {:g} m/s was assumed, over the surfaces as well.",
                            settings_.heat.wind_m_s));
        }
        doubt_gap(wind, "wind (wind_m_s)", "the day's mean was used");
        for (int index = 0; index < steps_in_day; ++index) {
            const Values& mean = means_.at(index);
            WeatherStep& step = made_.day.steps.at(index);
            step.wind_m_s = !is_gap(mean[wind]) ? mean[wind]
                            : measured.y > 0    ? measured.x / measured.y
                                                : static_cast<float>(settings_.heat.wind_m_s);
            step.surface_wind_m_s =
                step.wind_m_s * static_cast<float>(measured.y > 0 ? settings_.heat.wind_share : 1);
            step.wind_from = is_gap(mean[east]) ? glm::vec2(0) : glm::vec2(mean[east], mean[north]);
        }
    }

    /// Cloud that is not stated is the share of a clear sky's light that is lacking, after Crawford and
    /// Duchon (1999). The day's mean serves while the sun is low or down.
    void fill_sky() {
        const auto cloud_from = [](float global, float clear) {
            return clear > 0 ? std::clamp(1 - global / clear, 0.F, 1.F) : 0.5F;
        };
        const float usual =
            cloud_from(made_.day.mean(&WeatherStep::global),
                       made_.day.mean([](const WeatherStep& step) { return clear_global(step.to_sun.z); }));
        doubt_gap(sky_long, "long-wave radiation (sky_long_w_m2)", "that was estimated");
        for (int index = 0; index < steps_in_day; ++index) {
            const Values& mean = means_.at(index);
            WeatherStep& step = made_.day.steps.at(index);
            step.sky_long = mean[sky_long];
            if (is_gap(step.sky_long)) {
                const float cover = !is_gap(mean[cloud]) ? mean[cloud]
                                    : step.to_sun.z > 0.25F
                                        ? cloud_from(step.global(), clear_global(step.to_sun.z))
                                        : usual;
                step.sky_long =
                    glm::mix(clear_emissivity(step), 1.F, cover) * black_body(step.air_c + freezing_k);
                made_.assumptions.insert(fmt::format(
                    "The sky's long-wave radiation was estimated from the air's temperature and humidity, "
                    "and {}.",
                    is_gap(mean[cloud]) ? "the cloud that the sunlight implies" : "the stated cloud"));
            }
        }
    }

    const WeatherLog& log_;
    const Settings& settings_;
    Timing timing_;
    DayNumber source_;
    double start_s_;
    DayWeather made_;
    std::vector<WeatherRecord> records_;
    std::vector<Values> values_;
    std::array<Values, steps_in_day> means_{};
};

}  // namespace

DayWeather weather_on(DayNumber source, const HeatDay& lit_as, const WeatherLog& log, const LocalFrame& frame,
                      const Settings& settings) {
    return DayMaker(source, lit_as, log, frame, settings).make();
}

}  // namespace sunfield
