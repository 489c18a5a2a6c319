#include "study/heat/weather_log.h"

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "core/fail.h"
#include "geo/time_zone.h"
#include "study/solar/weather_year.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;

constexpr double hour_s = 3600;

DayNumber day_holding(double local_s) {
    return static_cast<DayNumber>(std::floor(local_s / seconds_per_day));
}

/// Returns the day of a typical year with the same month and day. The 29th of February may be its 1st of
/// March.
std::size_t day_in(const Weather& weather, DayNumber day) {
    const chrono::year_month_day date{chrono::sys_days(chrono::days(day))};
    const chrono::year year(weather.year());
    return (chrono::sys_days(year / date.month() / date.day()) - chrono::sys_days(year / 1 / 1)).count();
}

}  // namespace

DayNumber number_of(Date date) {
    return static_cast<int>(chrono::sys_days(chrono::year(date.year) / 1 / 1).time_since_epoch().count()) +
           date.day;
}

Date date_numbered(DayNumber day) {
    const auto year = static_cast<int>(chrono::year_month_day(chrono::sys_days(chrono::days(day))).year());
    return {year, day - number_of({year, 0})};
}

WeatherLog::WeatherLog(const StudyContext& context, LatLon place) : place_(place) {
    const StudyInputs& inputs = context.loaded.site.study_inputs;
    year_ = inputs.weather ? &*inputs.weather : nullptr;
    table_ = inputs.weather_table ? &*inputs.weather_table : nullptr;
    const Moment moment = parse_moment(context.settings.sun.time, context.settings.sun.zone, place);
    zone_ = moment.zone;
    usual_year_ = moment.calendar().year;
    if (year_ != nullptr) {
        take_year(context);
    } else if (table_ != nullptr) {
        take_table();
    } else {
        refuse("a heat study needs weather. Name an .epw file, or a table as weather=FILE.csv.");
    }
}

// A station that lies far east or west lends its weather at the same solar time.
void WeatherLog::take_year(const StudyContext& context) {
    const Climate climate(context.loaded.site.study_inputs.weather, place_, context.settings,
                          context.observer);
    const double east_deg = std::remainder(place_.lon - year_->place.lon, 360);
    const double moved_deg = std::abs(east_deg) > 1 ? place_.lon - year_->place.lon : 0;
    shift_s_ = 60 * climate.shift_min() - 240 * moved_deg;
    year_offset_s_ = static_cast<int>(hour_s * (year_->utc_offset_h + std::round(moved_deg / 15)));
    file_ = year_->file;
    description_ = fmt::format(
        "{} ({}){}", std::filesystem::path(file_).filename().string(), year_->station,
        shift_s_ == 0 ? "" : fmt::format(", moved by {:.0f} minutes to fit the site's sun", shift_s_ / 60));
}

void WeatherLog::take_table() {
    file_ = table_->file;
    description_ = std::filesystem::path(file_).filename().string() +
                   (table_->is_of_instants ? "; each row stands for the span around its time" : "");
    records_ = table_->records;
    if (table_->has_offsets) {
        return;
    }
    if (zone_.empty()) {
        refuse(
            "{}: its times have no offset from UTC, so the sun cannot be placed. Write them as "
            "2026-07-21T14:00+02:00, or name their clock with --tz.",
            file_);
    }
    Calendar calendar{0, 0, {}};
    for (WeatherRecord& record : records_) {
        const DayNumber day = day_holding(record.start_s);
        const Date date = date_numbered(day);
        if (calendar.year != date.year) {
            calendar = parse_moment(date.text(), zone_, place_).calendar();
        }
        const double offset_s =
            record.start_s -
            calendar.instant({date.day, (record.start_s - day * seconds_per_day) / 60}).unix_s;
        record = {record.start_s - offset_s, record.end_s - offset_s, static_cast<int>(std::lround(offset_s)),
                  record.reading};
    }
    std::ranges::stable_sort(records_, {}, &WeatherRecord::start_s);
}

int WeatherLog::utc_offset_s(DayNumber day) const {
    const double noon_s = (day + 0.5) * seconds_per_day;
    if (!zone_.empty()) {
        return 60 *
               static_cast<int>(std::lround(
                   (noon_s - parse_moment(date_numbered(day).text(), zone_, place_).instant.unix_s) / 60));
    }
    const auto near = std::ranges::lower_bound(records_, noon_s, {}, &WeatherRecord::start_s);
    const int offset_s =
        year_ != nullptr ? year_offset_s_ : (near == records_.end() ? records_.back() : *near).utc_offset_s;
    // Weather in universal time may be far from the site's clock, and its days would then start in daylight.
    const bool suits_site = std::abs(std::remainder(offset_s / hour_s - place_.lon / 15, 24)) < 4;
    return suits_site ? offset_s : static_cast<int>(hour_s * std::round(place_.lon / 15));
}

std::vector<WeatherRecord> WeatherLog::records_in(double from_s, double to_s) const {
    if (year_ == nullptr) {
        const auto first = std::ranges::upper_bound(records_, from_s, {}, &WeatherRecord::end_s);
        return {first, std::ranges::lower_bound(first, records_.end(), to_s, {}, &WeatherRecord::start_s)};
    }
    std::vector<WeatherRecord> records;
    const double ahead_s = hour_s * year_->utc_offset_h - shift_s_;
    for (auto hour = static_cast<std::int64_t>(std::floor((from_s + ahead_s) / hour_s));
         hour_s * static_cast<double>(hour) - ahead_s < to_s; ++hour) {
        const double local_s = hour_s * static_cast<double>(hour);
        const DayNumber day = day_holding(local_s);
        records.push_back({local_s - ahead_s, local_s + hour_s - ahead_s, year_offset_s_,
                           year_->readings.at(24 * day_in(*year_, day) + (hour - 24 * std::int64_t{day}))});
    }
    return records;
}

std::pair<DayNumber, DayNumber> WeatherLog::span() const {
    if (year_ != nullptr) {
        return {number_of({usual_year_, 0}), number_of({usual_year_ + 1, 0}) - 1};
    }
    const auto day_of = [](const WeatherRecord& record) {
        return day_holding((record.start_s + record.end_s) / 2 + record.utc_offset_s);
    };
    return {day_of(records_.front()), day_of(records_.back())};
}

}  // namespace sunfield
