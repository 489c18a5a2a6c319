#include "study/sunlight/days.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <regex>

#include "core/fail.h"
#include "core/text.h"
#include "geo/time_zone.h"

namespace sunfield {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t most_dates = 3660;

chrono::sys_days day_of(Date date) {
    return chrono::sys_days(chrono::year(date.year) / 1 / 1) + chrono::days(date.day);
}

Date date_of(chrono::sys_days day) {
    const chrono::year year = chrono::year_month_day(day).year();
    return {static_cast<int>(year), static_cast<int>((day - chrono::sys_days(year / 1 / 1)).count())};
}

/// Parses one day. Returns it, and whether the text names its year.
std::pair<chrono::sys_days, bool> parse_day(std::string_view text, int year, std::string_view what) {
    // Only the form with hyphens may omit the year: 03/04 is a day in March to some, and in April to others.
    static const std::regex form(R"((?:(\d{4})[-/.](\d\d?)[-/.]|(\d\d?)-)(\d\d?))");
    const std::string owned(text.substr(0, 32));
    std::smatch match;
    if (std::regex_match(owned, match, form)) {
        year = match[1].matched ? std::stoi(match[1]) : year;
        const chrono::year_month_day date(chrono::year(year),
                                          chrono::month(std::stoi(match[match[1].matched ? 2 : 3])),
                                          chrono::day(std::stoi(match[4])));
        if (date.ok() && year >= 1600 && year <= 2400) {
            return {date, match[1].matched};
        }
        if (date.month() == chrono::February && date.day() == chrono::day(29) && !date.year().is_leap()) {
            refuse(
                "{} has {}, but {} is not a leap year. Write 02-28, or name a leap year, as in 2028-02-29.",
                what, in_quotes(text), year);
        }
        if (!date.ok() && date.month().ok() && date.day().ok()) {
            refuse("{} has {}, but that month has only {} days.", what, in_quotes(text),
                   static_cast<unsigned>((date.year() / date.month() / chrono::last).day()));
        }
    }
    refuse(
        "{} has {}, which is no date. Write the month before the day, as in 2026-03-21 or 03-21; a range as "
        "03-21..06-21; or a year.",
        what, in_quotes(text));
}

/// Reads the end of a range. One with no year is the next such day, and 02-29 is the end of any February.
chrono::sys_days last_day(std::string_view text, chrono::sys_days first, std::string_view what) {
    const auto in_year = [&](int year) {
        const bool lacks_day = (text == "02-29" || text == "2-29") && !chrono::year(year).is_leap();
        return parse_day(lacks_day ? "02-28" : text, year, what);
    };
    const auto [last, names_year] = in_year(date_of(first).year);
    return last < first && !names_year ? in_year(date_of(first).year + 1).first : last;
}

/// Replaces the dashes that word processors put in place of a hyphen, and the other ways of writing "from ...
/// to".
std::string with_plain_range(std::string_view text, const std::string& dash, const std::string& to) {
    static const std::regex dashes("\u2010|\u2011|\u2012|\u2013|\u2014|\u2212");
    static const std::regex words(" to |\\.\\.|\u2026|~|\uff5e", std::regex::icase);
    const std::string plain = blanked(text.substr(0, 64), {"\u00a0", "\u202f", "\u2009"});
    return std::regex_replace(std::regex_replace(plain, words, to), dashes, dash);
}

/// Finds by bisection, to a hundredth of a second, when the sun starts or stops counting between two times.
double edge_between(double counted_s, double uncounted_s, const std::function<bool(double)>& counts) {
    while (std::abs(counted_s - uncounted_s) > 0.01) {
        const double middle_s = (counted_s + uncounted_s) / 2;
        (counts(middle_s) ? counted_s : uncounted_s) = middle_s;
    }
    return counted_s;
}

}  // namespace

std::string Date::text() const {
    const chrono::year_month_day date(day_of(*this));
    return fmt::format("{}-{:02}-{:02}", year, static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

int Date::month() const {
    return static_cast<int>(static_cast<unsigned>(chrono::year_month_day(day_of(*this)).month())) - 1;
}

std::size_t days_in_a_row(std::span<const Date> dates) {
    const auto last = std::ranges::adjacent_find(
        dates, [](Date one, Date next) { return day_of(next) - day_of(one) != chrono::days(1); });
    return last == dates.end() ? dates.size() : last - dates.begin() + 1;
}

std::vector<Date> parse_dates(std::string_view text, int year, std::string_view what) {
    std::vector<Date> dates;
    for (const std::string_view item : split(text, ",;")) {
        const bool is_year = item.size() == 4 && item.find_first_not_of("0123456789") == std::string::npos;
        const std::string range =
            is_year ? fmt::format("{0}-01-01..{0}-12-31", item)
            : lower(item) == "year"
                ? "01-01..12-31"
                : with_plain_range(item, item.find('-') == std::string::npos ? "-" : "..", "..");
        const std::size_t dots = range.find("..");
        const chrono::sys_days first =
            parse_day(trim(std::string_view(range).substr(0, dots)), year, what).first;
        const chrono::sys_days last =
            dots == std::string::npos ? first
                                      : last_day(trim(std::string_view(range).substr(dots + 2)), first, what);
        if (last < first || dates.size() + (last - first).count() >= most_dates) {
            refuse("{} has {}, but a range must run forward, and there may be {} days at most.", what,
                   in_quotes(item), grouped(most_dates));
        }
        for (chrono::sys_days day = first; day <= last; day += chrono::days(1)) {
            if (std::ranges::count(dates, date_of(day)) == 0) {
                dates.push_back(date_of(day));
            }
        }
    }
    return dates;
}

double parse_hour(std::string_view text, std::string_view what) {
    static const std::regex form(R"((\d\d?)(?::([0-5]\d)(?::00)?)? *(am|pm)?)");
    const std::string lowered = lower(trim(text).substr(0, 32));
    std::smatch match;
    if (std::regex_match(lowered, match, form)) {
        const int hour = std::stoi(match[1]);
        const int minutes = 60 * (match[3].matched ? hour % 12 + (match[3] == "pm" ? 12 : 0) : hour) +
                            (match[2].matched ? std::stoi(match[2]) : 0);
        if (minutes <= 1440 && (!match[3].matched || hour <= 12)) {
            return minutes;
        }
    }
    refuse("{} has {}, which is no time of day. Write 9, 09:30 or 15:00.", what, in_quotes(text));
}

glm::dvec2 parse_window(std::string_view text, std::string_view what) {
    const std::string range = trim(text).empty() ? "0-24" : with_plain_range(text, "-", "-");
    const std::vector<std::string_view> ends = split(range, "-");
    if (ends.size() != 2 || parse_hour(ends[0], what) >= parse_hour(ends[1], what)) {
        refuse("{} is {}, but must be an earlier and a later time, such as 08:00-16:00.", what,
               in_quotes(text));
    }
    return {parse_hour(ends[0], what), parse_hour(ends[1], what)};
}

Foliage::Foliage(const StudySettings& settings, LatLon place)
    : season_(lower(trim(settings.leaf_off))),
      in_leaf_(static_cast<float>(settings.leaf_transmittance)),
      bare_(static_cast<float>(settings.bare_transmittance)) {
    if (season_ == "auto") {
        season_ = std::abs(place.lat) < 23.5 ? "never" : place.lat > 0 ? "11-01..04-15" : "05-01..10-15";
    }
    for (const Date date :
         season_ == "never" ? std::vector<Date>() : parse_dates(season_, 2023, "study.leaf_off")) {
        bare_days_.at(parse_dates(date.text().substr(5), 2024, "").front().day) = true;
    }
}

bool Foliage::is_bare(Date date) const {
    return bare_days_.at(date.day + (date.day >= 59 && !chrono::year(date.year).is_leap() ? 1 : 0));
}

std::string Foliage::description() const {
    return fmt::format("each crown passes {:.0f}% in leaf{}", 100 * in_leaf_,
                       season_ == "never"
                           ? ""
                           : fmt::format(", and a broadleaf {:.0f}% when bare ({})", 100 * bare_, season_));
}

Calendar Timing::calendar(int year) const {
    Calendar found =
        parse_moment(fmt::format("{}-07-01", year), clock == ClockKind::solar ? "" : zone, frame.place)
            .calendar();
    if (clock == ClockKind::standard) {
        found.offsets = {std::ranges::min(found.offsets, {}, &Calendar::Offset::seconds)};
    }
    return found;
}

glm::dvec3 Timing::to_sun(Instant instant) const {
    const SunPosition sun = sun_position(instant, frame.place);
    return direction_at(sun.azimuth_deg, refraction ? sun.apparent_altitude_deg : sun.altitude_deg);
}

Timing Timing::in(const LocalFrame& other) const {
    Timing moved = *this;
    moved.frame = other;
    return moved;
}

std::string Timing::clock_name() const {
    return clock == ClockKind::solar
               ? "true solar time"
               : fmt::format("{} time, {}", clock == ClockKind::clock ? "clock" : "standard", zone);
}

SunSteps sun_steps(Date date, const Timing& timing, const Foliage& foliage) {
    const Calendar calendar = timing.calendar(date.year);
    double from_s = calendar.instant({date.day, timing.window.x}).unix_s;
    double to_s = calendar.instant({date.day, timing.window.y}).unix_s;
    if (timing.margin_min > 0) {
        const SunDay day = sun_day(calendar.instant({date.day, 720}), timing.frame.place);
        from_s = std::max(from_s, day.rise.value_or(Instant{-1e18}).unix_s + 60 * timing.margin_min);
        to_s = std::min(to_s, day.set.value_or(Instant{1e18}).unix_s - 60 * timing.margin_min);
    }
    const double least_z = std::sin(glm::radians(timing.min_altitude_deg));
    const auto counts = [&](double unix_s) { return timing.to_sun({unix_s}).z > least_z; };
    std::vector<double> edges;
    bool counted = false;
    for (int step = 0; from_s < to_s && (step == 0 || from_s + 60 * timing.step_min * (step - 1) < to_s);
         ++step) {
        const double now_s = std::min(from_s + 60 * timing.step_min * step, to_s);
        const bool is_up = counts(now_s);
        if (step > 0 && is_up != counted) {
            const double before_s = from_s + 60 * timing.step_min * (step - 1);
            edges.push_back(is_up ? edge_between(now_s, before_s, counts)
                                  : edge_between(before_s, now_s, counts));
        }
        if (is_up) {
            edges.push_back(now_s);
        }
        counted = is_up;
    }
    // When the sun counts both before and after a night, that night is one long step whose ray points down.
    SunSteps steps;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const LocalTime shown = calendar.local({edges[i]});
        steps.minutes.push_back((edges[i] - from_s) / 60);
        steps.clock.push_back(static_cast<float>(shown.minute + 1440.0 * (shown.day - date.day)));
        if (i > 0) {
            const double middle_s = (edges[i - 1] + edges[i]) / 2;
            const glm::dvec3 direction = timing.to_sun({middle_s});
            steps.rays.push_back(
                foliage.ray(direction.z > least_z ? timing.frame.ray(direction) : glm::dvec3(0, 0, -1),
                            foliage.is_bare(date)));
        }
    }
    return steps;
}

}  // namespace sunfield
