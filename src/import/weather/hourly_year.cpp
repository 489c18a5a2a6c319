#include "import/weather/hourly_year.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/fail.h"
#include "core/text.h"
#include "import/vector/encoding.h"
#include "import/weather/radiation.h"

namespace sunfield {
namespace {

constexpr double hottest_air_c = 57;

/// A quantity that every hour gets. Values below `least`, or from `missing_from` upward, count as missing.
struct Field {
    float WeatherReading::*source;
    double least;
    double missing_from;
    float WeatherHour::*member;
};
constexpr std::array<Field, 5> fields{
    {{&WeatherReading::global_w_m2, -20, 2000, &WeatherHour::global_horizontal},
     {&WeatherReading::direct_w_m2, -20, 2000, &WeatherHour::direct_normal},
     {&WeatherReading::diffuse_w_m2, -20, 2000, &WeatherHour::diffuse_horizontal},
     {&WeatherReading::air_c, -90, 70, &WeatherHour::air_c},
     {&WeatherReading::wind_m_s, 0, 99, &WeatherHour::wind}}};

/// A quantity that only `Weather::readings` has. Values outside its range are missing.
struct FurtherField {
    double least;
    double most;
    float WeatherReading::*member;
};
constexpr std::array<FurtherField, 4> further_fields{{{-90, 50, &WeatherReading::dew_point_c},
                                                      {0.5, 110, &WeatherReading::humidity_pct},
                                                      {50, 700, &WeatherReading::sky_long_w_m2},
                                                      {0, 10, &WeatherReading::cloud_tenths}}};

/// The weighted sums of each field over one hour, for which a file may have several rows.
struct Sums {
    std::array<double, fields.size()> values{};
    std::array<double, fields.size()> counts{};
    std::array<glm::dvec2, further_fields.size()> further{};  ///< The sum and the count of each.
    bool has_rows = false;
    glm::dvec2 wind_from{0};  ///< The sum of unit vectors toward where the wind comes from.

    /// Tells whether at least two of the three components of radiation are present, since any two give the
    /// third.
    [[nodiscard]] bool has_radiation() const {
        return std::count(counts.begin(), counts.begin() + 3, 0) <= 1;
    }
};

}  // namespace

class HourlyYear::Hours {
public:
    void add(std::size_t hour, const WeatherReading& reading, double weight) {
        Sums& sums = sums_.at(hour);
        sums.has_rows = true;
        if (reading.wind_from_deg >= 0 && reading.wind_from_deg <= 360) {
            sums.wind_from += weight * glm::dvec2(direction_at(reading.wind_from_deg, 0));
        }
        // A missing temperature is written as 99.9, or as some other run of nines.
        const double air = reading.air_c;
        scorching_rows_ += air > hottest_air_c && air < 340 && std::floor(air) != 99 ? 1 : 0;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const Field& field = fields.at(i);
            if (const double value = reading.*field.source;
                value >= field.least && value < field.missing_from) {
                sums.values.at(i) += weight * (i < 3 ? std::max(value, 0.0) : value);
                sums.counts.at(i) += weight;
            }
        }
        for (std::size_t i = 0; i < further_fields.size(); ++i) {
            const FurtherField& field = further_fields.at(i);
            if (const double value = reading.*field.member; value >= field.least && value <= field.most) {
                sums.further.at(i) += weight * glm::dvec2(value, 1);
            }
        }
    }

    Weather finish(Weather station, std::vector<std::string>& warnings) {
        weather_ = std::move(station);
        const auto leap = sums_.begin() + first_leap_hour;
        if (std::all_of(leap, leap + 24, [](const Sums& hour) { return !hour.has_rows; })) {
            sums_.erase(leap, leap + 24);
        }
        weather_.hours.resize(sums_.size());
        const std::vector<float> sines = sun_sines(weather_);
        discard_short_markers(sines);
        discard_outages(sines, warnings);
        warn_of_fahrenheit(warnings);
        const std::size_t missing = missing_hours();
        if (missing > sums_.size() / 4) {
            refuse(
                "{}: {} of the year's {} hours have no radiation, or only one of its three kinds. The file "
                "may be "
                "cut short, or cover only a part of a year.",
                weather_.file, grouped(missing), grouped(sums_.size()));
        }
        for (std::size_t hour = 0; hour < sums_.size(); ++hour) {
            weather_.hours[hour] = mean_of(hour);
        }
        weather_.filled_hours = missing;
        if (missing > 0) {
            warnings.push_back(
                fmt::format("{}: radiation is missing for {}. Each was filled from the same hour of the "
                            "nearest day that has it.",
                            weather_.file, counted(missing, "hour")));
        }
        complete_radiation(weather_, warnings);
        for (std::size_t hour = 0; hour < sums_.size(); ++hour) {
            weather_.readings.push_back(reading_of(sums_[hour], weather_.hours[hour]));
        }
        // The name affects no result, and many published files have theirs in a code page, so this is only a
        // warning.
        if (!is_utf8(weather_.station)) {
            warnings.push_back(fmt::format("{}: the station's name is not UTF-8, so its accents are lost. {}",
                                           weather_.file, encoding_advice()));
            std::ranges::replace_if(
                weather_.station, [](unsigned char c) { return c >= 0x80; }, '?');
        }
        return weather_;
    }

private:
    [[nodiscard]] std::size_t missing_hours() const {
        return sums_.size() - std::ranges::count_if(sums_, &Sums::has_radiation);
    }

    /// Discards radiation of 999, which some files write for the format's missing value 9999. The sun can
    /// give 999 Wh/m2, but not at night or as diffuse light, so one such value shows that all of them are
    /// markers.
    void discard_short_markers(const std::vector<float>& sines) {
        const auto is_marker = [](const Sums& hour, std::size_t kind) {
            const auto mean = static_cast<float>(hour.values.at(kind) / std::max(hour.counts.at(kind), 1.0));
            return mean == 999 || mean == 999.9F;
        };
        bool has_markers = false;
        for (std::size_t i = 0; i < sums_.size(); ++i) {
            has_markers = has_markers || is_marker(sums_[i], 2) ||
                          (sines[i] == 0 && (is_marker(sums_[i], 0) || is_marker(sums_[i], 1)));
        }
        for (Sums& hour : sums_) {
            for (std::size_t kind = 0; has_markers && kind < 3; ++kind) {
                hour.counts.at(kind) = is_marker(hour, kind) ? 0 : hour.counts.at(kind);
            }
        }
    }

    /// Marks wholly dark days as missing, since no cloud is that thick. Days on which the sun stays low, as
    /// it does around the polar night, are kept. If too many days are dark to fill, they only draw a warning.
    void discard_outages(const std::vector<float>& sines, std::vector<std::string>& warnings) {
        constexpr float least_noon_sine = 0.2F;
        const auto is_dark = [](const Sums& hour) {
            return hour.has_radiation() && hour.values[1] + hour.values[2] == 0 &&
                   (hour.values[0] == 0 || (hour.counts[1] > 0 && hour.counts[2] > 0));
        };
        std::vector<std::span<Sums>> dark_days;
        for (std::size_t first = 0; first < sums_.size(); first += 24) {
            const std::span<Sums> day = std::span(sums_).subspan(first, 24);
            if (std::ranges::all_of(day, is_dark) &&
                std::ranges::max(std::span(sines).subspan(first, 24)) > least_noon_sine) {
                dark_days.push_back(day);
            }
        }
        // Published years, such as those of PVGIS, may have one or two dark days, which cost about 1% of the
        // total.
        constexpr std::size_t most_tolerated_days = 2;
        if (dark_days.size() <= most_tolerated_days) {
            return;
        }
        const bool can_fill = missing_hours() + 24 * dark_days.size() <= sums_.size() / 4;
        warnings.push_back(fmt::format(
            "{}: its direct and diffuse radiation are zero throughout {} on which the sun is well up. {}",
            weather_.file, counted(dark_days.size(), "day"),
            can_fill ? "That was taken for an outage of the instruments."
                     : "That is too many to fill, so totals are too low. Get a file with a whole year."));
        for (const std::span<Sums> day : dark_days) {
            for (Sums& hour : day) {
                std::fill_n(hour.counts.begin(), can_fill ? 3 : 0, 0);
            }
        }
    }

    void warn_of_fahrenheit(std::vector<std::string>& warnings) const {
        if (scorching_rows_ > 24) {
            warnings.push_back(
                fmt::format("{}: its air temperature is above {} in {}, so it is probably in Fahrenheit or "
                            "kelvins, and the "
                            "yield of solar panels will be wrong. Convert that column to degrees Celsius.",
                            weather_.file, hottest_air_c, counted(scorching_rows_, "row")));
        }
    }

    /// Returns those of an hour's means that were not filled in from another day.
    [[nodiscard]] static WeatherReading reading_of(const Sums& sums, const WeatherHour& hour) {
        WeatherReading reading{.air_c = sums.counts[3] > 0 ? hour.air_c : no_value,
                               .wind_m_s = hour.has_own_wind ? hour.wind : no_value,
                               .wind_from_deg = hour.wind_from_deg};
        if (sums.has_radiation()) {
            reading.global_w_m2 = hour.global_horizontal;
            reading.direct_w_m2 = hour.direct_normal;
            reading.diffuse_w_m2 = hour.diffuse_horizontal;
        }
        for (std::size_t i = 0; i < further_fields.size(); ++i) {
            const glm::dvec2 sum = sums.further.at(i);
            reading.*further_fields.at(i).member = sum.y > 0 ? static_cast<float>(sum.x / sum.y) : no_value;
        }
        return reading;
    }

    /// Returns the means for an hour, taking what is missing from the same hour of the nearest day. The three
    /// components of radiation come from one hour, so that they stay consistent. One of them may be NaN.
    [[nodiscard]] WeatherHour mean_of(std::size_t hour) const {
        WeatherHour mean;
        mean.has_own_wind = sums_[hour].counts.back() > 0;
        if (const glm::dvec2 from = sums_[hour].wind_from; from != glm::dvec2(0)) {
            mean.wind_from_deg =
                static_cast<float>(std::fmod(std::round(100 * azimuth_of(from)) / 100 + 360, 360));
        }
        for (std::size_t i = 0; i < fields.size(); ++i) {
            for (std::size_t tried = 0; tried < 2 * sums_.size() / 24; ++tried) {
                const std::size_t away = 24 * ((tried + 1) / 2);
                const Sums& sums =
                    sums_[(tried % 2 == 0 ? hour + away : hour + sums_.size() - away) % sums_.size()];
                if (i < 3 ? sums.has_radiation() : sums.counts.at(i) > 0) {
                    mean.*fields.at(i).member =
                        sums.counts.at(i) > 0 ? static_cast<float>(sums.values.at(i) / sums.counts.at(i))
                                              : std::numeric_limits<float>::quiet_NaN();
                    break;
                }
            }
        }
        return mean;
    }

    Weather weather_;
    std::vector<Sums> sums_ = std::vector<Sums>(leap_hours);
    std::size_t scorching_rows_ = 0;
};

HourlyYear::HourlyYear() : hours_(std::make_unique<Hours>()) {}

HourlyYear::~HourlyYear() = default;

void HourlyYear::add(std::size_t hour, const WeatherReading& reading, double weight) {
    hours_->add(hour, reading, weight);
}

Weather HourlyYear::finish(Weather station, std::vector<std::string>& warnings) {
    return hours_->finish(std::move(station), warnings);
}

}  // namespace sunfield
