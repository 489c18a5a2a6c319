#include "import/weather/weather_table.h"

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/time_zone.h"
#include "import/vector/csv.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"
#include "import/weather/station_table.h"

namespace sunfield {
namespace {

using Cells = std::vector<std::string>;

constexpr std::uintmax_t largest_file = 20'000'000;
constexpr double hour_s = 3600;

/// A column of readings. Its spellings are as `letters_of` gives them, and none of them has another unit.
struct Quantity {
    const char* name;
    const char* spellings;
    float WeatherReading::*member;
    double least;
    double most;
};

constexpr auto quantities = std::to_array<Quantity>({
    {"air_c", "airc air°c ruralairc tempair temperaturec temperature°c airtemperaturec airtemperature°c",
     &WeatherReading::air_c, -90, 60},
    {"rh_pct", "rhpct rh ruralrhpct relativehumidity humidity humiditypct", &WeatherReading::humidity_pct, 0,
     110},
    {"dew_point_c", "dewpointc dewpoint°c tempdew", &WeatherReading::dew_point_c, -90, 50},
    {"wind_m_s", "windms windspeedms windspeed", &WeatherReading::wind_m_s, 0, 80},
    {"wind_from_deg", "windfromdeg winddirection winddirectiondeg winddirdeg", &WeatherReading::wind_from_deg,
     0, 360},
    {"ghi_w_m2", "ghiwm2 ghiwm² ghi", &WeatherReading::global_w_m2, -30, 1600},
    {"dni_w_m2", "dniwm2 dniwm² dni", &WeatherReading::direct_w_m2, -200, 5000},
    {"dhi_w_m2", "dhiwm2 dhiwm² dhi", &WeatherReading::diffuse_w_m2, -30, 1200},
    {"sky_long_w_m2", "skylongwm2 skylongwm² ghiinfrared", &WeatherReading::sky_long_w_m2, 50, 700},
    {"cloud_tenths", "cloudtenths", &WeatherReading::cloud_tenths, 0, 10},
});

constexpr std::string_view start_names = "start begin from";
constexpr std::string_view end_names = "end until to";
constexpr std::string_view time_names = "time datetime timestamp";
/// These columns have no use in a study, so leaving them out deserves no warning.
constexpr std::string_view idle_names = "pressurehpa rainmm date";

std::optional<std::size_t> column_of(std::string_view spellings, const Cells& names) {
    const auto found = std::ranges::find_if(
        names, [&](const std::string& name) { return is_among(letters_of(name), spellings); });
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

bool is_header(const Cells& names) {
    return names.size() > 2 && (column_of(start_names, names) || column_of(time_names, names) ||
                                column_of(quantities.front().spellings, names));
}

/// Tells whether a number is one that loggers write for a missing value.
bool is_marker(double value) {
    return value == -99 || value == -99.9 || value == -999 || value == -999.9 || std::abs(value) >= 9999;
}

class WeatherTableReader {
public:
    WeatherTableReader(const std::string& file, Table table) : table_(std::move(table)), weather_{file, {}} {}

    WeatherTable read(std::vector<std::string>& warnings) {
        check_columns(warnings);
        weather_.is_of_instants = !start_;
        for (const Cells& cells : table_.rows) {
            add_row(cells);
        }
        if (weather_.records.size() < 2) {
            refuse("{}: a table of weather needs a row for each hour of a day, and this has {}.",
                   weather_.file, counted(weather_.records.size(), "row"));
        }
        std::ranges::stable_sort(weather_.records, {}, &WeatherRecord::start_s);
        lay_spans();
        check_units();
        return std::move(weather_);
    }

private:
    void check_columns(std::vector<std::string>& warnings) {
        const Cells& names = table_.names;
        if (!start_ && !time_) {
            refuse(
                "{}: a table of weather needs the columns start and end, or time, in ISO 8601, with air_c, "
                "rh_pct and ghi_w_m2.",
                weather_.file);
        }
        std::vector<std::string> unknown;
        std::ranges::copy_if(names, std::back_inserter(unknown), [](const std::string& name) {
            const std::string key = letters_of(name);
            return !key.empty() &&
                   std::ranges::none_of(std::array{start_names, end_names, time_names, idle_names},
                                        [&](std::string_view known) { return is_among(key, known); }) &&
                   std::ranges::none_of(quantities,
                                        [&](const Quantity& one) { return is_among(key, one.spellings); });
        });
        std::vector<std::string> known;
        for (const Quantity& quantity : quantities) {
            columns_.push_back(column_of(quantity.spellings, names));
            known.emplace_back(quantity.name);
            if (std::ranges::count_if(names, [&](const std::string& name) {
                    return is_among(letters_of(name), quantity.spellings);
                }) > 1) {
                refuse("{}: two of its columns could be {}. Remove or rename one.", weather_.file,
                       quantity.name);
            }
        }
        if (!unknown.empty()) {
            warnings.push_back(
                fmt::format("{}: these columns were not used: {}. A table of weather may have {}.",
                            weather_.file, list_some(unknown), join(known)));
        }
    }

    /// Returns a cell's time as a record that starts then.
    WeatherRecord time_in(const Cells& cells, std::size_t column) {
        std::string text(trim(cells[column]));
        if (date_ && text.find(':') <= 2) {
            text = fmt::format("{}T{}", trim(cells[*date_]), text);
        }
        // A spreadsheet writes midnight as the date alone.
        text += text.size() >= 8 && text.find_first_of("Tt :") == std::string::npos ? "T00:00" : "";
        try {
            if (text.empty()) {
                refuse("a row has no time.");
            }
            const Moment moment = parse_moment(text, "", {});
            const bool has_offset = !moment.zone.empty();
            if (std::exchange(weather_.has_offsets, has_offset) != has_offset && !weather_.records.empty()) {
                refuse("some times have an offset from UTC and some do not, such as {}.", in_quotes(text));
            }
            return has_offset
                       ? WeatherRecord{moment.instant.unix_s, 0, moment.calendar().offsets.front().seconds}
                       : WeatherRecord{parse_moment(text, "Z", {}).instant.unix_s};
        } catch (const InputError& error) {
            refuse("{}: in the column {}, {}", weather_.file, in_quotes(table_.names[column]), error.what());
        }
    }

    void add_row(const Cells& cells) {
        const std::size_t first = start_ ? *start_ : time_.value();
        WeatherRecord record = time_in(cells, first);
        record.end_s = start_ && end_ ? time_in(cells, *end_).start_s : record.start_s;
        if (start_ && end_ && (record.end_s <= record.start_s || record.end_s > record.start_s + hour_s)) {
            refuse("{}: the row that starts at {} ends at {}, but a row must cover an hour or less.",
                   weather_.file, in_quotes(cells[first]), in_quotes(cells[*end_]));
        }
        for (std::size_t i = 0; i < quantities.size(); ++i) {
            const Quantity& quantity = quantities.at(i);
            const std::optional<std::size_t> column = columns_[i];
            const std::string_view text = column ? trim(cells[*column]) : "";
            const std::optional<double> value = parse_decimal(text);
            if (text.empty() || is_placeholder(text) || (value && is_marker(*value))) {
                continue;
            }
            if (!value || *value < quantity.least || *value > quantity.most) {
                refuse(
                    "{}: {} is {} at {}, but must be a number from {:g} to {:g}, or empty. Check its unit.",
                    weather_.file, quantity.name, in_quotes(text), trim(cells[first]), quantity.least,
                    quantity.most);
            }
            record.reading.*quantity.member = static_cast<float>(*value);
        }
        weather_.records.push_back(record);
    }

    /// Gives rows that state no end the usual distance between rows, and checks that no two rows overlap.
    void lay_spans() {
        std::vector<WeatherRecord>& records = weather_.records;
        std::vector<double> gaps_s;
        for (std::size_t i = 1; i < records.size(); ++i) {
            gaps_s.push_back(records[i].start_s - records[i - 1].start_s);
            if (gaps_s.back() == 0 || records[i].start_s < records[i - 1].end_s) {
                const Calendar calendar{1970, 0, {{0, records[i].utc_offset_s}}};
                refuse(
                    "{}: two rows cover {}. If the clocks went back then, give each time its offset from "
                    "UTC.",
                    weather_.file, calendar.iso({records[i].start_s}).substr(0, 16));
            }
        }
        if (start_ && end_) {
            return;
        }
        std::vector<double> sorted = gaps_s;
        std::ranges::sort(sorted);
        const double usual_s = sorted[sorted.size() / 2];
        if (usual_s > hour_s) {
            refuse("{}: its rows are {:g} hours apart, and must be an hour apart or less.", weather_.file,
                   usual_s / hour_s);
        }
        // A logger's clock may stray a little, but a longer wait is a gap.
        const auto span_s = [&](std::size_t gap) {
            return gap < gaps_s.size() && gaps_s[gap] < 1.5 * usual_s ? gaps_s[gap] : usual_s;
        };
        for (std::size_t i = 0; i < records.size(); ++i) {
            records[i].end_s += start_ ? span_s(i) : span_s(i) / 2;
            records[i].start_s -= start_ ? 0 : span_s(i - 1) / 2;
        }
    }

    void check_units() const {
        const auto peak_of = [&](float WeatherReading::*member) {
            float peak = 0;
            std::ranges::for_each(weather_.records, [&](const WeatherRecord& one) {
                peak = std::fmax(peak, one.reading.*member);
            });
            return peak;
        };
        if (const float peak = peak_of(&WeatherReading::humidity_pct); peak > 0 && peak < 1.2F) {
            refuse("{}: rh_pct never exceeds {:g}, so it is probably a fraction. Multiply it by 100.",
                   weather_.file, peak);
        }
        if (const float peak = peak_of(&WeatherReading::global_w_m2); peak > 0 && peak < 5) {
            refuse(
                "{}: ghi_w_m2 never exceeds {:g}, so it is probably in kW/m2 or MJ/m2. Convert it to W/m2.",
                weather_.file, peak);
        }
    }

    Table table_;
    WeatherTable weather_;
    std::optional<std::size_t> start_ = column_of(start_names, table_.names);
    std::optional<std::size_t> end_ = column_of(end_names, table_.names);
    std::optional<std::size_t> time_ = column_of(time_names, table_.names);
    std::optional<std::size_t> date_ = column_of("date", table_.names);
    std::vector<std::optional<std::size_t>> columns_;  ///< The column of each quantity, if the table has it.
};

std::string first_letters(const std::filesystem::path& path) {
    std::error_code missing;
    std::string start = std::filesystem::is_regular_file(path, missing) ? lower(first_bytes(path)) : "";
    std::erase(start, '\0');  // In UTF-16, every other byte of these words is zero.
    return start;
}

}  // namespace

bool looks_like_weather_table(const std::filesystem::path& path) {
    if (!is_weather_table(path)) {
        return false;
    }
    const std::string start = letters_of(first_letters(path));
    return start.find("airc") != std::string::npos && start.find("ghiwm") != std::string::npos;
}

bool is_weather_table(const std::filesystem::path& path) {
    const std::string ending = ending_of(path);
    const std::string start = first_letters(path);
    const bool is_epw =
        start.find("location") < 8 && split(start.substr(0, start.find('\n')), ",;\t").size() >= 10;
    return (ending == ".csv" || ending == ".tsv" || ending == ".txt") && !is_epw && !is_station_table(path);
}

WeatherTable read_weather_table(const Input& input, std::vector<std::string>& warnings) {
    const std::string file = input.path.string();
    require_file(input.path);
    if (!std::filesystem::is_regular_file(input.path) ||
        std::filesystem::file_size(input.path) > largest_file) {
        refuse("{}: a table of weather is one file of at most {} MB.", file, largest_file / 1'000'000);
    }
    const GdalScope gdal;
    return WeatherTableReader(file,
                              read_table(Utf8File(gdal_path(input.path), input).path(), file, is_header))
        .read(warnings);
}

}  // namespace sunfield
