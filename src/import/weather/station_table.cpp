#include "import/weather/station_table.h"

#include <algorithm>
#include <chrono>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"
#include "import/weather/hourly_year.h"
#include "sun/position.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;
using Cells = std::vector<std::string>;

constexpr std::size_t most_rows = 600'000;  // This is more than a year of minutes.
constexpr std::size_t most_lines_above = 100;

/// TMY3 stamps the end of an hour's mean in standard time. PVGIS stamps an instant in UTC, which its
/// radiation follows by some minutes. The NSRDB stamps an instant in the zone that its head names.
enum class Source : std::uint8_t { tmy3, pvgis, nsrdb };

/// The names of each quantity's column, as `column_key` spells them.
constexpr auto quantities = std::to_array<std::pair<std::string_view, float WeatherReading::*>>(
    {{"ghi gh", &WeatherReading::global_w_m2},
     {"dni gbn", &WeatherReading::direct_w_m2},
     {"dhi gdh", &WeatherReading::diffuse_w_m2},
     {"drybulb t2m temperature", &WeatherReading::air_c},
     {"dewpoint", &WeatherReading::dew_point_c},
     {"rhum rh relativehumidity", &WeatherReading::humidity_pct},
     {"wspd ws10m windspeed", &WeatherReading::wind_m_s},
     {"wdir wd10m winddirection", &WeatherReading::wind_from_deg},
     {"irh", &WeatherReading::sky_long_w_m2},
     {"totcld", &WeatherReading::cloud_tenths}});

/// Returns a column's name without its unit, case and punctuation.
std::string column_key(std::string_view name) {
    return letters_of(name.substr(0, name.find(" (")));
}

Cells cells_of(std::string_view line, char separator) {
    Cells cells(1);
    for (bool is_quoted = false; const char letter : line) {
        is_quoted = is_quoted != (letter == '"');
        if (letter == separator && !is_quoted) {
            cells.emplace_back();
        } else if (letter != '"') {
            cells.back() += letter;
        }
    }
    return cells;
}

std::size_t column_of(std::string_view keys, const Cells& names) {
    return std::ranges::find_if(names,
                                [&](const std::string& name) { return is_among(column_key(name), keys); }) -
           names.begin();
}

struct Header {
    Source source;
    char separator;
    Cells names;
};

std::optional<Header> header_in(std::string_view line) {
    for (const char separator : {',', ';', '\t'}) {
        const Cells names = cells_of(line, separator);
        const auto has = [&](std::string_view key) { return column_of(key, names) < names.size(); };
        if (has("timeutc time") && (has("gh") || has("gbn") || has("hsun"))) {
            return Header{Source::pvgis, separator, names};
        }
        if (has("date") && has("time") && has("etr") && has("ghi")) {
            return Header{Source::tmy3, separator, names};
        }
        if (has("month") && has("day") && has("hour") && has("ghi dni dhi")) {
            return Header{Source::nsrdb, separator, names};
        }
    }
    return std::nullopt;
}

/// Returns the whole numbers in a date or a time, whatever stands between them.
std::vector<int> numbers_in(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view word : split(text, "/-.: T")) {
        const std::optional<double> number = parse_number(word);
        if (number && std::abs(*number) < 1e9) {
            numbers.push_back(static_cast<int>(*number));
        }
    }
    return numbers;
}

struct Row {
    int month = 0;
    int day = 0;
    double hour = 0;  ///< The stamped time of day.
    WeatherReading reading{};
    std::size_t line = 0;
    double from_new_year_h = 0;
};

class StationTableReader {
public:
    explicit StationTableReader(const std::string& file) { station_.file = file; }

    void read(std::string_view line) {
        ++line_;
        if (header_) {
            read_row(cells_of(line, header_->separator), *header_);
            return;
        }
        header_ = header_in(line);
        if (header_) {
            read_head(*header_);
        } else if (line.find_first_not_of(" \t,;") != std::string_view::npos &&
                   head_.size() < most_lines_above) {
            head_.emplace_back(line);
        }
    }

    Weather finish(std::vector<std::string>& warnings) {
        if (rows_.size() < 24) {
            refuse("{}: it has {} of weather, and needs a year. It may be cut short.", station_.file,
                   counted(rows_.size(), "row"));
        }
        const bool has_leap_day = date_rows();
        const double step_h = step_of_rows();
        const Source source = header_.value().source;
        const double middle_h = source == Source::tmy3    ? -step_h / 2
                                : source == Source::nsrdb ? station_.utc_offset_h - stamped_offset_h_
                                : lag_h_                  ? *lag_h_
                                                          : best_lag_h();
        const auto year_h = static_cast<long>(HourlyYear::leap_hours) - (has_leap_day ? 0 : 24);
        HourlyYear year;
        // A row stands for one step around its middle, and is shared among the hours that this overlaps.
        for (const Row& row : rows_) {
            const double start_h = row.from_new_year_h + middle_h - step_h / 2;
            for (auto hour = std::lround(std::floor(start_h + 1e-6));
                 static_cast<double>(hour) < start_h + step_h - 1e-6; ++hour) {
                const auto own_h = static_cast<double>(hour);
                const auto index = static_cast<std::size_t>((hour + year_h) % year_h);
                year.add(index + (!has_leap_day && index >= HourlyYear::first_leap_hour ? 24 : 0),
                         row.reading, std::min(own_h + 1, start_h + step_h) - std::max(own_h, start_h));
            }
        }
        return year.finish(station_, warnings);
    }

private:
    /// Returns the number in a line of PVGIS's head that starts with these words.
    [[nodiscard]] std::optional<double> stated(std::string_view words) const {
        for (std::string line : head_) {
            std::erase(line, '"');
            if (lower(line).starts_with(words)) {
                const std::string_view value = trim(std::string_view(line).substr(line.find(':') + 1));
                return parse_decimal(value.substr(0, value.find_last_of("0123456789") + 1));
            }
        }
        return std::nullopt;
    }

    void read_head(const Header& header) {
        const auto line = [&](std::size_t above) {
            return head_.size() >= above ? cells_of(head_[head_.size() - above], header.separator) : Cells();
        };
        const Cells values = line(1);
        const auto cell = [&](std::size_t column) {
            return column < values.size() ? std::string(trim(values[column])) : "";
        };
        const auto named = [&](std::string_view keys) {
            return head_.size() < 2 ? "" : cell(column_of(keys, line(2)));
        };
        std::array<std::optional<double>, 3> place;
        if (header.source == Source::pvgis) {
            place = {stated("latitude"), stated("longitude"), 0.0};
            lag_h_ = stated("irradiance time offset");
            station_.station = "PVGIS";
        } else if (header.source == Source::tmy3) {
            place = {parse_decimal(cell(4)), parse_decimal(cell(5)), parse_decimal(cell(3))};
            station_.station = cell(1);
        } else {
            place = {parse_decimal(named("latitude")), parse_decimal(named("longitude")),
                     parse_decimal(named("timezone"))};
            station_.station = std::string(trim("NSRDB " + named("locationid")));
        }
        if (!(std::abs(place[0].value_or(99)) <= 90 && std::abs(place[1].value_or(999)) <= 180 &&
              std::abs(place[2].value_or(99)) <= 14 && std::abs(lag_h_.value_or(0)) <= 1)) {
            refuse(
                "{}: the lines above its table must give the latitude, the longitude and the time zone. Keep "
                "them as they were downloaded.",
                station_.file);
        }
        station_.place = {place[0].value(), place[1].value()};
        stamped_offset_h_ = place[2].value();
        const std::optional<double> local_h =
            header.source == Source::nsrdb ? parse_decimal(named("localtimezone")) : std::nullopt;
        station_.utc_offset_h = std::clamp(local_h.value_or(stamped_offset_h_), -14.0, 14.0);
        std::ranges::transform(quantities, columns_.begin(),
                               [&](const auto& one) { return column_of(one.first, header.names); });
        if (std::count(columns_.begin(), columns_.begin() + 3, header.names.size()) > 1) {
            refuse(
                "{}: it needs two of global horizontal, direct normal and diffuse radiation. Download a "
                "typical meteorological year (TMY), which has them.",
                station_.file);
        }
        std::ranges::transform(std::array{"timeutc time hour", "date day", "month", "minute"},
                               time_columns_.begin(),
                               [&](const char* keys) { return column_of(keys, header.names); });
    }

    /// Returns the month, the day, the hour and the minute of a row, which may be no date.
    [[nodiscard]] glm::ivec4 stamp_of(const Cells& cells, Source source) const {
        const auto numbers = [&](std::size_t which) {
            std::vector<int> found = time_columns_.at(which) < cells.size()
                                         ? numbers_in(cells[time_columns_.at(which)])
                                         : std::vector<int>();
            found.resize(3);
            return found;
        };
        const std::vector<int> time = numbers(0);
        if (source == Source::pvgis) {
            return {time[0] / 100 % 100, time[0] % 100, time[1] / 100, time[1] % 100};
        }
        const std::vector<int> date = numbers(1);
        if (source == Source::nsrdb) {
            return {numbers(2)[0], date[0], time[0], numbers(3)[0]};
        }
        // A spreadsheet may have put the year first, and may write 24:00 as 00:00.
        const std::size_t month = date[0] > 31 ? 1 : 0;
        return {date[month], date[month + 1], time[0] + time[1] == 0 ? 24 : time[0], time[1]};
    }

    void read_row(const Cells& cells, const Header& header) {
        const std::string_view time = trim(cells[std::min(time_columns_.front(), cells.size() - 1)]);
        const auto starts_with_digit = [](std::string_view cell) {
            return cell.find_first_of("0123456789") == 0;
        };
        if (!starts_with_digit(time) && !starts_with_digit(trim(cells.front()))) {
            return;  // PVGIS explains its columns below the table.
        }
        const auto filled = [](const Cells& row) {
            return row.rend() - std::find_if(row.rbegin(), row.rend(),
                                             [](const std::string& one) { return !trim(one).empty(); });
        };
        if (std::ssize(cells) < filled(header.names) || filled(cells) > filled(header.names)) {
            refuse(
                "{}:{}: this row has {} cells, and the header has {}. The file may be cut short, or have "
                "decimal commas.",
                station_.file, line_, filled(cells), filled(header.names));
        }
        if (rows_.size() == most_rows) {
            refuse("{}: it has over {} rows. A weather file must hold one year.", station_.file,
                   grouped(most_rows));
        }
        const glm::ivec4 stamp = stamp_of(cells, header.source);
        Row& row = rows_.emplace_back(Row{stamp[0], stamp[1], stamp[2] + stamp[3] / 60.0, {}, line_});
        for (std::size_t i = 0; i < quantities.size(); ++i) {
            const std::optional<double> value = columns_.at(i) < header.names.size()
                                                    ? parse_decimal(trim(cells[columns_.at(i)]))
                                                    : std::nullopt;
            row.reading.*quantities.at(i).second =
                static_cast<float>(std::clamp(value.value_or(no_value), -1e9, 1e9));
        }
    }

    /// Gives each row its time of year, sorts them by that, and tells whether there is a leap day.
    bool date_rows() {
        // A spreadsheet may have put the day before the month.
        const bool is_day_first = std::ranges::any_of(rows_, [](const Row& row) { return row.month > 12; }) &&
                                  std::ranges::none_of(rows_, [](const Row& row) { return row.day > 12; });
        for (Row& row : is_day_first ? std::span(rows_) : std::span<Row>()) {
            std::swap(row.month, row.day);
        }
        const bool has_leap_day =
            std::ranges::any_of(rows_, [](const Row& row) { return row.month == 2 && row.day == 29; });
        const chrono::year year(has_leap_day ? 2024 : 2025);
        for (Row& row : rows_) {
            const chrono::year_month_day date =
                year / std::clamp(row.month, 0, 13) / std::clamp(row.day, 0, 32);
            if (!date.ok() || row.hour < 0 || row.hour > 24) {
                refuse("{}:{}: its date or its time cannot be read. Keep them as they were downloaded.",
                       station_.file, row.line);
            }
            row.from_new_year_h =
                24.0 *
                    static_cast<double>((chrono::sys_days(date) - chrono::sys_days(year / 1 / 1)).count()) +
                row.hour;
        }
        std::ranges::stable_sort(rows_, {}, &Row::from_new_year_h);
        station_.hours.resize(has_leap_day ? HourlyYear::leap_hours : 0);
        return has_leap_day;
    }

    [[nodiscard]] double step_of_rows() const {
        std::vector<double> steps_h;
        for (std::size_t i = 1; i < rows_.size(); ++i) {
            steps_h.push_back(rows_[i].from_new_year_h - rows_[i - 1].from_new_year_h);
            if (steps_h.back() == 0) {
                refuse("{}:{}: this time has come before. A weather file must hold one year.", station_.file,
                       rows_[i].line);
            }
        }
        std::ranges::sort(steps_h);
        if (steps_h[steps_h.size() / 2] > 1.001) {
            refuse("{}: its rows must be an hour apart or less.", station_.file);
        }
        return steps_h[steps_h.size() / 2];
    }

    /// Returns the lag at which the three kinds of radiation add up best. Older files of PVGIS do not state
    /// it.
    [[nodiscard]] double best_lag_h() const {
        const chrono::sys_seconds new_year = chrono::sys_days(chrono::year(station_.year()) / 1 / 1);
        const auto misfit = [&](int lag_min) {
            double sum = 0;
            for (std::size_t i = 0; i < rows_.size(); i += 7) {
                const WeatherReading& one = rows_[i].reading;
                const double time_s = static_cast<double>(new_year.time_since_epoch().count()) +
                                      3600 * rows_[i].from_new_year_h + 60 * lag_min;
                const double sine =
                    one.direct_w_m2 > 0
                        ? std::sin(glm::radians(sun_position({time_s}, station_.place).apparent_altitude_deg))
                        : 0;
                sum += std::fmax(std::pow(one.direct_w_m2 * sine + one.diffuse_w_m2 - one.global_w_m2, 2), 0);
            }
            return sum;
        };
        return std::ranges::min(std::array{0, -30, -20, -10, 5, 10, 15, 20, 30}, {}, misfit) / 60.0;
    }

    Weather station_;
    std::vector<std::string> head_;
    std::optional<Header> header_;
    std::array<std::size_t, quantities.size()> columns_{};
    std::array<std::size_t, 4>
        time_columns_{};  ///< Those of the time or hour, the date or day, the month and the minute.
    double stamped_offset_h_ = 0;
    std::optional<double> lag_h_;
    std::vector<Row> rows_;
    std::size_t line_ = 0;
};

}  // namespace

bool is_station_table(const std::filesystem::path& path) {
    const std::string start = opening_of(path).substr(0, 1U << 14U);
    std::vector<std::string_view> lines = split(start, "\r\n");
    lines.resize(std::min(lines.size(), most_lines_above));
    // A table whose header is its first line has no station above it, and is a plain one.
    return start.find_first_of("{<") > 8 &&
           std::any_of(lines.begin() + 1, lines.end(),
                       [](std::string_view line) { return header_in(line).has_value(); });
}

Weather read_station_table(const Input& input, std::vector<std::string>& warnings) {
    const GdalScope gdal;
    StationTableReader reader(input.path.string());
    for_each_line(Utf8File(members_of(input.path).front(), input).path(), input.path.string(), 1U << 16U,
                  [&](std::string_view line) {
                      reader.read(line);
                      return true;
                  });
    return reader.finish(warnings);
}

}  // namespace sunfield
