#include "import/epw.h"

#include <algorithm>
#include <chrono>
#include <fstream>

#include "core/fail.h"
#include "core/text.h"
#include "import/files.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;

constexpr std::uintmax_t largest_file = 200'000'000;
constexpr std::size_t leap_hours = 8784;
constexpr std::size_t leap_day = 59;

/// The columns that are used, counted from 0, and the least value that stands for a missing one.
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

/// A file may have several rows for an hour.
struct Sums {
    std::array<double, fields.size()> values{};
    std::array<int, fields.size()> counts{};
    std::vector<double> minutes;

    [[nodiscard]] bool has_radiation() const { return counts[0] > 0 && counts[1] > 0 && counts[2] > 0; }
};

/// A spreadsheet may have put quotes around it, or given it a decimal comma.
std::optional<double> number_in(std::string_view cell) {
    std::string text(cell);
    std::erase(text, '"');
    return parse_decimal(text);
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
                "{}: an EPW file starts with a line LOCATION, and this has none. If it is UTF-16 or zipped, "
                "save it as plain text.",
                weather_.file);
        }
        const auto leap = sums_.begin() + 24 * leap_day;
        if (std::all_of(leap, leap + 24, [](const Sums& hour) { return hour.minutes.empty(); })) {
            sums_.erase(leap, leap + 24);
        }
        const std::size_t missing = sums_.size() - std::ranges::count_if(sums_, &Sums::has_radiation);
        if (missing > sums_.size() / 4) {
            refuse(
                "{}: {} of the year's {} hours have no radiation. The file may be cut short, or cover only a "
                "part of a year.",
                weather_.file, grouped(missing), grouped(sums_.size()));
        }
        for (std::size_t hour = 0; hour < sums_.size(); ++hour) {
            weather_.hours.push_back(mean_of(hour));
        }
        weather_.filled_hours = missing;
        if (missing > 0) {
            warnings.push_back(
                fmt::format("{}: radiation is missing for {}. Each was filled from the same hour of the "
                            "nearest day that has it.",
                            weather_.file, counted(missing, "hour")));
        }
        return weather_;
    }

private:
    void read_location(std::string_view line) {
        const std::size_t word = lower(line.substr(0, 16)).find("location");
        const std::size_t mark = word == std::string::npos ? word : line.find_first_not_of("\" ", word + 8);
        if (mark == std::string::npos || std::string_view(",;\t").find(line[mark]) == std::string::npos) {
            return;
        }
        separator_ = line.substr(mark, 1);
        std::vector<std::string_view> cells = split(line, separator_);
        while (cells.back().empty()) {
            cells.pop_back();
        }
        // From the end, since a station's name may hold a comma.
        const auto last = [&](std::size_t back, double most) {
            const std::optional<double> value =
                cells.size() >= 10 ? number_in(cells[cells.size() - back]) : std::nullopt;
            if (!value || std::abs(*value) > most) {
                refuse(
                    "{}:{}: LOCATION must have ten fields, which end in latitude, longitude, time zone and "
                    "elevation.",
                    weather_.file, line_);
            }
            return *value;
        };
        weather_.place = {last(4, 90), last(3, 180)};
        weather_.utc_offset_h = last(2, 14);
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
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const Field& field = fields.at(i);
            if (const std::optional<double> value = number_in(cells[field.column]);
                value && *value >= field.least && *value < field.missing_from) {
                sums.values.at(i) += i < 3 ? std::max(*value, 0.0) : *value;
                ++sums.counts.at(i);
            }
        }
    }

    /// The three kinds of radiation come from one hour, so that they stay consistent.
    [[nodiscard]] WeatherHour mean_of(std::size_t hour) const {
        WeatherHour mean;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            for (std::size_t tried = 0; tried < 2 * sums_.size() / 24; ++tried) {
                const std::size_t away = 24 * ((tried + 1) / 2);
                const Sums& sums =
                    sums_[(tried % 2 == 0 ? hour + away : hour + sums_.size() - away) % sums_.size()];
                if (i < 3 ? sums.has_radiation() : sums.counts.at(i) > 0) {
                    mean.*fields.at(i).member = static_cast<float>(sums.values.at(i) / sums.counts.at(i));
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
};

}  // namespace

bool is_weather_file(const std::filesystem::path& path) {
    if (lower(path.extension().string()) == ".epw") {
        return true;
    }
    std::error_code missing;
    const std::string start = std::filesystem::is_regular_file(path, missing) ? lower(first_bytes(path)) : "";
    return start.find("location") < 8 && start.find("design conditions") != std::string::npos;
}

Weather read_epw(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    require_readable(path);
    if (!std::filesystem::is_regular_file(path) || std::filesystem::file_size(path) > largest_file) {
        refuse("{}: a weather file must be one file of at most {} MB.", path.string(),
               largest_file / 1'000'000);
    }
    EpwReader reader(path);
    std::ifstream stream(path, std::ios::binary);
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
