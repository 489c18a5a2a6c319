#include "import/weather/epw.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>
#include <sstream>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "import/vector/encoding.h"
#include "import/weather/hourly_year.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;

constexpr std::uintmax_t largest_file = 200'000'000;

/// The columns that are used, counted from 0.
constexpr auto columns =
    std::to_array<std::pair<std::size_t, float WeatherReading::*>>({{6, &WeatherReading::air_c},
                                                                    {7, &WeatherReading::dew_point_c},
                                                                    {8, &WeatherReading::humidity_pct},
                                                                    {12, &WeatherReading::sky_long_w_m2},
                                                                    {13, &WeatherReading::global_w_m2},
                                                                    {14, &WeatherReading::direct_w_m2},
                                                                    {15, &WeatherReading::diffuse_w_m2},
                                                                    {20, &WeatherReading::wind_from_deg},
                                                                    {21, &WeatherReading::wind_m_s},
                                                                    {22, &WeatherReading::cloud_tenths}});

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
        return year_.finish(weather_, warnings);
    }

private:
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
        constexpr std::size_t least_cells = 22;
        const bool is_shifted =
            cells.size() > most_cells && !std::all_of(cells.begin() + most_cells, cells.end(),
                                                      [](std::string_view cell) { return cell.empty(); });
        if (cells.size() < least_cells || is_shifted) {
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
        const std::size_t hour =
            24 * (chrono::sys_days(date) - chrono::sys_days(date.year() / 1 / 1)).count() + whole(3) - 1;
        if (!times_.emplace(hour, whole(4)).second) {
            refuse("{}:{}: this hour has come before. A weather file must hold one year.", weather_.file,
                   line_);
        }
        WeatherReading reading;
        for (const auto& [column, member] : columns) {
            const std::optional<double> value =
                column < cells.size() ? number_in(cells[column]) : std::nullopt;
            reading.*member = static_cast<float>(std::clamp(value.value_or(no_value), -1e9, 1e9));
        }
        year_.add(hour, reading, 1);
    }

    Weather weather_;
    HourlyYear year_;
    std::set<std::pair<std::size_t, unsigned>> times_;  ///< The hours and minutes that have had a row.
    std::string separator_;
    std::size_t line_ = 0;
};

}  // namespace

bool is_weather_file(const std::filesystem::path& path) {
    if (lower(path.extension().string()) == ".epw") {
        return true;
    }
    const std::string start = is_zip(path) ? "" : lower(opening_of(path));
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
    std::istringstream stream(read_bytes(Utf8File(gdal_path(path), input).path(), 3 * largest_file));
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
