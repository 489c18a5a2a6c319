#include "import/weather/epw.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>
#include <sstream>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "import/vector/encoding.h"
#include "import/weather/radiation.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;

constexpr std::uintmax_t largest_file = 200'000'000;
constexpr std::size_t leap_hours = 8784;
constexpr std::size_t leap_day = 59;
constexpr double hottest_air_c = 57;
constexpr std::size_t wind_direction_column = 20;

/// A column that is used, counted from 0. Values below `least`, or from `missing_from` upward, count as
/// missing.
struct Field {
    std::size_t column;
    double least;
    double missing_from;
    float WeatherHour::*member;
};
constexpr std::array<Field, 5> fields{{{13, -20, 2000, &WeatherHour::global_horizontal},
                                       {14, -20, 2000, &WeatherHour::direct_normal},
                                       {15, -20, 2000, &WeatherHour::diffuse_horizontal},
                                       {6, -90, 70, &WeatherHour::air_c},
                                       {21, 0, 99, &WeatherHour::wind}}};

/// A column that only `Weather::readings` has. Values outside its range are missing.
struct FurtherField {
    std::size_t column;
    double least;
    double most;
    float WeatherReading::*member;
};
constexpr std::array<FurtherField, 4> further_fields{{{7, -90, 50, &WeatherReading::dew_point_c},
                                                      {8, 0.5, 110, &WeatherReading::humidity_pct},
                                                      {12, 50, 700, &WeatherReading::sky_long_w_m2},
                                                      {22, 0, 10, &WeatherReading::cloud_tenths}}};

/// The sums of each field over one hour, for which a file may have several rows.
struct Sums {
    std::array<double, fields.size()> values{};
    std::array<int, fields.size()> counts{};
    std::array<glm::dvec2, further_fields.size()> further{};  ///< The sum and the count of each.
    std::vector<double> minutes;
    glm::dvec2 wind_from{0};  ///< The sum of unit vectors toward where the wind comes from.

    /// Tells whether at least two of the three components of radiation are present, since any two give the
    /// third.
    [[nodiscard]] bool has_radiation() const {
        return std::count(counts.begin(), counts.begin() + 3, 0) <= 1;
    }
};

/// Parses a number that a spreadsheet may have put in quotes or given a decimal comma.
std::optional<double> number_in(std::string_view cell) {
    std::string text(cell);
    std::erase(text, '"');
    return parse_decimal(text);
}

/// The latitude, longitude and time zone from the LOCATION line.
struct Location {
    LatLon place;
    double utc_offset_h = 0;

    /// Tells whether the time zone suits the longitude. No country's clock is four hours from its solar time.
    [[nodiscard]] bool zone_fits() const {
        return std::abs(std::remainder(15 * utc_offset_h - place.lon, 360)) < 60;
    }
};

std::optional<Location> location_at(const std::vector<std::string_view>& cells, std::size_t first) {
    constexpr std::array<double, 4> limits{90, 180, 14, 1e5};
    std::array<double, 4> values{};
    for (std::size_t i = 0; i < limits.size(); ++i) {
        const std::optional<double> value =
            first + i < cells.size() ? number_in(cells[first + i]) : std::nullopt;
        if (!value || std::abs(*value) > limits.at(i)) {
            return std::nullopt;
        }
        values.at(i) = *value;
    }
    return Location{{values[0], values[1]}, values[2]};
}

/// Finds the location among the fields of the LOCATION line. The latitude is the seventh field, but a comma
/// in the station's name moves it on, and some programs add fields after the elevation. So the first reading
/// whose zone suits its longitude is taken. A file in universal time has no such reading, and is accepted if
/// its numbers are in the usual fields or can be read in only one way.
std::optional<Location> location_in(const std::vector<std::string_view>& cells) {
    constexpr std::size_t usual_first = 6;
    std::vector<Location> readings;
    for (std::size_t first = usual_first; first < cells.size(); ++first) {
        if (const std::optional<Location> location = location_at(cells, first)) {
            if (location->zone_fits() || (first == usual_first && location->utc_offset_h == 0)) {
                return location;
            }
            readings.push_back(*location);
        }
    }
    return readings.size() == 1 ? std::optional(readings.front()) : std::nullopt;
}

class EpwReader {
public:
    explicit EpwReader(const std::filesystem::path& path) { weather_.file = path.string(); }

    void read(std::string_view line) {
        ++line_;
        if (separator_.empty()) {
            read_location(line);
            return;
        }
        const std::vector<std::string_view> cells = split(line, separator_);
        if (number_in(cells.front())) {
            read_row(cells);
        }
    }

    Weather finish(std::vector<std::string>& warnings) {
        if (separator_.empty()) {
            refuse(
                "{}: an EPW file starts with a line LOCATION, and this has none. If it is zipped, unpack it.",
                weather_.file);
        }
        const auto leap = sums_.begin() + 24 * leap_day;
        if (std::all_of(leap, leap + 24, [](const Sums& hour) { return hour.minutes.empty(); })) {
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
            const double mean = hour.values.at(kind) / std::max(hour.counts.at(kind), 1);
            return mean == 999 || mean == 999.9;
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

    void read_location(std::string_view line) {
        const std::size_t word = lower(line.substr(0, 16)).find("location");
        const std::size_t mark = word == std::string::npos ? word : line.find_first_not_of("\" ", word + 8);
        if (mark == std::string::npos || std::string_view(",;\t").find(line[mark]) == std::string::npos) {
            return;
        }
        separator_ = line.substr(mark, 1);
        const std::vector<std::string_view> cells = split(line, separator_);
        const std::optional<Location> location = location_in(cells);
        if (!location) {
            refuse(
                "{}:{}: LOCATION must have ten fields, of which the last four are latitude, longitude, time "
                "zone "
                "and elevation.",
                weather_.file, line_);
        }
        weather_.place = location->place;
        weather_.utc_offset_h = location->utc_offset_h;
        weather_.station = cells[1];
    }

    void read_row(const std::vector<std::string_view>& cells) {
        constexpr std::size_t most_cells = 35;
        const bool is_shifted =
            cells.size() > most_cells && !std::all_of(cells.begin() + most_cells, cells.end(),
                                                      [](std::string_view cell) { return cell.empty(); });
        if (cells.size() <= fields.back().column || is_shifted) {
            refuse(
                "{}:{}: this row has {} fields, and an hour has 35. The file may be cut short, or have "
                "decimal commas.",
                weather_.file, line_, cells.size());
        }
        const auto whole = [&](std::size_t column) {
            return static_cast<unsigned>(std::clamp(number_in(cells[column]).value_or(0), 0.0, 99.0));
        };
        const chrono::year_month_day date(chrono::year(2024), chrono::month(whole(1)), chrono::day(whole(2)));
        if (!date.ok() || whole(3) < 1 || whole(3) > 24) {
            refuse("{}:{}: there is no month {}, day {}, hour {}. Hours run from 1 to 24.", weather_.file,
                   line_, in_quotes(cells[1]), in_quotes(cells[2]), in_quotes(cells[3]));
        }
        Sums& sums = sums_.at(24 * (chrono::sys_days(date) - chrono::sys_days(date.year() / 1 / 1)).count() +
                              whole(3) - 1);
        if (std::ranges::count(sums.minutes, whole(4)) > 0) {
            refuse("{}:{}: this hour has come before. A weather file must hold one year.", weather_.file,
                   line_);
        }
        sums.minutes.push_back(whole(4));
        if (const double from_deg = number_in(cells[wind_direction_column]).value_or(-1);
            from_deg >= 0 && from_deg <= 360) {
            sums.wind_from += glm::dvec2(direction_at(from_deg, 0));
        }
        // A missing temperature is written as 99.9, or as some other run of nines.
        const double air = number_in(cells[fields[3].column]).value_or(0);
        scorching_rows_ += air > hottest_air_c && air < 340 && std::floor(air) != 99 ? 1 : 0;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const Field& field = fields.at(i);
            if (const std::optional<double> value = number_in(cells[field.column]);
                value && *value >= field.least && *value < field.missing_from) {
                sums.values.at(i) += i < 3 ? std::max(*value, 0.0) : *value;
                ++sums.counts.at(i);
            }
        }
        add_further(cells, sums);
    }

    static void add_further(const std::vector<std::string_view>& cells, Sums& sums) {
        for (std::size_t i = 0; i < further_fields.size(); ++i) {
            const FurtherField& field = further_fields.at(i);
            const std::optional<double> value =
                field.column < cells.size() ? number_in(cells[field.column]) : std::nullopt;
            if (value && *value >= field.least && *value <= field.most) {
                sums.further.at(i) += glm::dvec2(*value, 1);
            }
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
    std::string separator_;
    std::size_t line_ = 0;
    std::size_t scorching_rows_ = 0;
};

}  // namespace

bool is_weather_file(const std::filesystem::path& path) {
    if (lower(path.extension().string()) == ".epw") {
        return true;
    }
    std::error_code missing;
    std::string start = std::filesystem::is_regular_file(path, missing) ? lower(first_bytes(path)) : "";
    std::erase(start, '\0');  // In UTF-16, every other byte of these words is zero.
    return start.find("location") < 8 && start.find("design conditions") != std::string::npos;
}

Weather read_epw(const Input& input, std::vector<std::string>& warnings) {
    const std::filesystem::path& path = input.path;
    require_file(path);
    if (!std::filesystem::is_regular_file(path) || std::filesystem::file_size(path) > largest_file) {
        refuse("{}: a weather file must be one file of at most {} MB.", path.string(),
               largest_file / 1'000'000);
    }
    EpwReader reader(path);
    const GdalScope gdal;
    std::istringstream stream(
        read_bytes(Utf8File(std::filesystem::absolute(path).string(), input).path(), 3 * largest_file));
    for (std::string text; std::getline(stream, text);) {
        for (const std::string_view line : split(text, "\r")) {
            if (!line.empty() || text.size() <= 1) {
                reader.read(line);
            }
        }
    }
    return reader.finish(warnings);
}

}  // namespace sunfield
