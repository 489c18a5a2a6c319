#include "geo/time_zone.h"

#include <absl/time/civil_time.h>
#include <absl/time/time.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <regex>

#include "core/fail.h"
#include "core/text.h"
#include "geo/zone_advice.h"
#include "platform/platform.h"

namespace sunfield {
namespace {

constexpr int first_year = 1600;
constexpr int last_year = 2400;

absl::Time to_point(double unix_s) {
    return absl::FromUnixSeconds(std::llround(unix_s));
}

double to_seconds(absl::Time point) {
    return static_cast<double>(absl::ToUnixSeconds(point));
}

int number_in(const std::ssub_match& digits) {
    return digits.matched ? std::stoi(digits.str()) : 0;
}

std::vector<std::string> zone_names(const std::filesystem::path& root) {
    std::vector<std::string> names;
    std::error_code missing;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root, missing)) {
        const std::string name = entry.path().lexically_relative(root).string();
        if (entry.is_regular_file() && name[0] >= 'A' && name[0] <= 'Z') {
            names.push_back(name);
        }
    }
    if (names.empty()) {
        fail("the time zone database is missing. Install the package tzdata.");
    }
    return names;
}

absl::TimeZone load_zone(const std::string& name) {
    static const std::regex offset(R"((?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?|z|utc)");
    const std::string lowered = lower(name);
    if (std::smatch match; std::regex_match(lowered, match, offset) && number_in(match[2]) <= 14) {
        const int minutes = number_in(match[2]) * 60 + number_in(match[3]);
        return absl::FixedTimeZone((match[1] == "-" ? -60 : 60) * minutes);
    }
    // Only listed names are loaded: "localtime" or a path would bring in the machine's own zone.
    static const std::filesystem::path root = platform::zone_database();
    static const std::vector<std::string> names = zone_names(root);
    const auto listed = std::ranges::find(names, lowered, lower);
    absl::TimeZone zone;
    if (listed == names.end() || !absl::LoadTimeZone((root / *listed).string(), &zone)) {
        refuse("there is no time zone {}. {}", in_quotes(name), advice_on_zone(name, names));
    }
    return zone;
}

struct WrittenTime {
    absl::CivilSecond civil;
    double fraction_s = 0;
    std::string offset;
};

WrittenTime parse_iso(std::string_view text) {
    static const std::string offset = R"( *(z|utc|[+-]\d\d(?::?\d\d)?)?)";
    static const std::regex extended(
        R"((\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ] *(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)?)" + offset +
        ")?");
    static const std::regex basic(R"((\d{4})(\d\d)(\d\d)(?:t(\d\d)(?:(\d\d)(?:(\d\d)(?:[.,](\d+))?)?)?)" +
                                  offset + ")?");
    const std::string lowered = lower(text);
    std::smatch match;
    if (lowered.size() > 64 ||
        !(std::regex_match(lowered, match, extended) || std::regex_match(lowered, match, basic))) {
        refuse(
            "the time {} is not ISO 8601. Write the year first and use the 24-hour clock, as in "
            "2026-06-21T15:00 or 2026-06-21T15:00+02:00.",
            in_quotes(text));
    }
    const int year = number_in(match[1]);
    const absl::CivilDay day(year, number_in(match[2]), number_in(match[3]));
    const int hour = match[4].matched ? number_in(match[4]) : 12;
    const int minute = number_in(match[5]);
    const int second = number_in(match[6]);
    if (number_in(match[2]) == 2 && number_in(match[3]) == 29 && day.month() != 2) {
        refuse("the time {} does not exist, because {} is not a leap year.", in_quotes(text), year);
    }
    if (day.month() != number_in(match[2]) || day.day() != number_in(match[3]) || minute > 59 ||
        second > 60 || hour * 3600 + minute * 60 + second > seconds_per_day) {
        refuse("the time {} does not exist. The order is year, month, day, hour, minute.", in_quotes(text));
    }
    if (year < first_year || year > last_year) {
        refuse("the time {} is outside the years {} to {}.", in_quotes(text), first_year, last_year);
    }
    return {absl::CivilSecond(year, day.month(), day.day(), hour, minute, second),
            parse_number("0." + match[7].str() + "0").value_or(0), match[8].str()};
}

}  // namespace

std::string Moment::format(Instant other) const {
    if (zone.empty()) {
        return absl::FormatTime("%Y-%m-%dT%H:%M:%S", to_point(true_solar_time(other, lon)),
                                absl::UTCTimeZone());
    }
    const absl::TimeZone clock = load_zone(zone);
    const absl::Time point = to_point(other.unix_s);
    // Local mean time, which places kept before they had zones, is no whole number of minutes from UTC.
    const std::string offset = clock.At(point).offset % 60 == 0 ? "%Ez" : "%E*z";
    return absl::FormatTime("%Y-%m-%dT%H:%M:%S" + (lower(zone) == "z" ? "Z" : offset), point, clock);
}

Instant Moment::midday() const {
    if (zone.empty()) {
        return instant;
    }
    const absl::TimeZone clock = load_zone(zone);
    const absl::CivilDay date(absl::ToCivilSecond(to_point(instant.unix_s), clock));
    const Instant twelve{to_seconds(absl::FromCivil(absl::CivilHour(date) + 12, clock))};
    // A time zone from another part of the world, such as UTC, does not tell the date at the site.
    const double from_noon_s =
        std::remainder(true_solar_time(twelve, lon) - seconds_per_day / 2, seconds_per_day);
    return std::abs(from_noon_s) < 4 * 3600 ? twelve : instant;
}

Calendar Moment::calendar() const {
    Calendar calendar{std::stoi(format(instant)), lon, {}};
    if (zone.empty()) {
        return calendar;
    }
    const absl::TimeZone clock = load_zone(zone);
    absl::Time point = absl::FromCivil(absl::CivilDay(calendar.year) - 1, clock);
    calendar.offsets.push_back({to_seconds(point), clock.At(point).offset});
    for (absl::TimeZone::CivilTransition change;
         clock.NextTransition(point, &change) && change.from.year() <= calendar.year;) {
        point = clock.At(change.to).trans;
        calendar.offsets.push_back({to_seconds(point), clock.At(point).offset});
    }
    return calendar;
}

Moment parse_moment(std::string_view time, std::string_view zone, LatLon place) {
    Moment moment{{}, std::string(trim(zone).substr(0, 64)), place.lon};
    if (!moment.zone.empty()) {
        load_zone(moment.zone);
    }
    if (trim(time).empty()) {
        moment.instant = pleasant_afternoon(place);
        return moment;
    }
    const WrittenTime written = parse_iso(trim(time));
    if (moment.zone.empty()) {
        moment.zone = written.offset;
    }
    if (moment.zone.empty()) {
        const double solar_s = to_seconds(absl::FromCivil(written.civil, absl::UTCTimeZone()));
        moment.instant = from_true_solar_time(solar_s + written.fraction_s, place.lon);
        return moment;
    }
    const absl::TimeZone clock = load_zone(written.offset.empty() ? moment.zone : written.offset);
    const absl::TimeZone::TimeInfo found = clock.At(written.civil);
    if (found.kind == absl::TimeZone::TimeInfo::SKIPPED) {
        refuse(
            "the time {} does not exist in {}: the clocks skip it when daylight saving starts. "
            "Choose another, or add an offset.",
            in_quotes(time), moment.zone);
    }
    if (found.kind == absl::TimeZone::TimeInfo::REPEATED) {
        refuse(
            "the time {} happens twice in {}: the clocks repeat it when daylight saving ends. Write {} or "
            "{}.",
            in_quotes(time), moment.zone, moment.format({to_seconds(found.pre)}),
            moment.format({to_seconds(found.post)}));
    }
    moment.instant = {to_seconds(found.pre) + written.fraction_s};
    return moment;
}

}  // namespace sunfield
