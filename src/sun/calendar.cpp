#include "sun/calendar.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace sunfield {
namespace {

namespace chrono = std::chrono;

chrono::sys_days new_year(int year) {
    return chrono::year(year) / 1 / 1;
}

double new_year_s(int year) {
    return static_cast<double>(new_year(year).time_since_epoch().count()) * seconds_per_day;
}

int offset_at(const Calendar& calendar, double unix_s) {
    int seconds = calendar.offsets.front().seconds;
    for (const Calendar::Offset& offset : calendar.offsets) {
        seconds = offset.from_unix_s <= unix_s ? offset.seconds : seconds;
    }
    return seconds;
}

}  // namespace

int Calendar::days() const {
    return chrono::year(year).is_leap() ? 366 : 365;
}

Instant Calendar::instant(LocalTime time) const {
    const double local_s = new_year_s(year) + time.day * seconds_per_day + 60 * time.minute;
    if (offsets.empty()) {
        return from_true_solar_time(local_s, lon);
    }
    int seconds = offsets.front().seconds;
    for (const Offset& offset : offsets) {
        seconds = offset.from_unix_s + offset.seconds <= local_s ? offset.seconds : seconds;
    }
    return {local_s - seconds};
}

LocalTime Calendar::local(Instant instant) const {
    const double local_s =
        offsets.empty() ? true_solar_time(instant, lon) : instant.unix_s + offset_at(*this, instant.unix_s);
    const double in_year_s = std::round(local_s - new_year_s(year));
    const double day = std::floor(in_year_s / seconds_per_day);
    return {static_cast<int>(day), (in_year_s - day * seconds_per_day) / 60};
}

std::string Calendar::iso(Instant instant) const {
    const LocalTime time = local(instant);
    const chrono::year_month_day date(new_year(year) + chrono::days(time.day));
    std::string text = fmt::format("{}-{:02}-{:02}T{}:{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                                   time_text(time.minute), std::lround(60 * time.minute) % 60);
    // The offset is left out for local mean time, which is not a whole number of minutes from UTC.
    if (const int seconds = offsets.empty() ? 1 : offset_at(*this, instant.unix_s); seconds % 60 == 0) {
        text += (seconds < 0 ? "-" : "+") + time_text(std::abs(seconds) / 60.0);
    }
    return text;
}

std::string Calendar::date_text(int day) const {
    constexpr std::array months{"January", "February", "March",     "April",   "May",      "June",
                                "July",    "August",   "September", "October", "November", "December"};
    const chrono::year_month_day date(new_year(year) + chrono::days(day));
    return fmt::format("{} {} {}", static_cast<unsigned>(date.day()),
                       months.at(static_cast<unsigned>(date.month()) - 1), static_cast<int>(date.year()));
}

std::string Calendar::clock_name(Instant instant) const {
    if (offsets.empty()) {
        return "solar time";
    }
    const int minutes = offset_at(*this, instant.unix_s) / 60;
    const std::string hours = fmt::format("{}{}", minutes < 0 ? "-" : "+", std::abs(minutes) / 60);
    return "UTC" + (minutes == 0 ? "" : hours) +
           (minutes % 60 == 0 ? "" : fmt::format(":{:02}", std::abs(minutes) % 60));
}

std::string time_text(double minute) {
    const auto whole = static_cast<int>(minute + 1e-6);
    return fmt::format("{:02}:{:02}", whole / 60, whole % 60);
}

}  // namespace sunfield
