#pragma once

#include <optional>
#include <span>

#include "settings/settings.h"
#include "study/sensors/local_frame.h"
#include "sun/calendar.h"
#include "trace/ray_set.h"

namespace sunfield {

struct Date {
    int year = 0;
    int day = 0;  ///< The day of the year, from 0.

    /// Formats the date as "2026-03-21".
    [[nodiscard]] std::string text() const;
    [[nodiscard]] int month() const;  ///< Returns the month, from 0.

    auto operator<=>(const Date&) const = default;
};

/// Parses days, ranges and years, as `study.dates` has them, in the order given. `year` is used for dates
/// that name none. Bad text throws InputError, whose message starts with `what`.
[[nodiscard]] std::vector<Date> parse_dates(std::string_view text, int year, std::string_view what);

/// Returns how many of the dates, counting from the first, are consecutive.
[[nodiscard]] std::size_t days_in_a_row(std::span<const Date> dates);

/// Parses "9", "09:30" or "3 pm" as minutes after midnight. Bad text throws InputError, whose message starts
/// with `what`.
[[nodiscard]] double parse_hour(std::string_view text, std::string_view what);

/// Parses "08:00-16:00" as two times in minutes after midnight. Empty text means the whole day.
[[nodiscard]] glm::dvec2 parse_window(std::string_view text, std::string_view what);

/// Says how much light passes through trees on each day of the year.
class Foliage {
public:
    Foliage(const StudySettings& settings, LatLon place);

    [[nodiscard]] bool is_bare(Date date) const;
    [[nodiscard]] Ray ray(glm::vec3 direction, bool bare) const {
        return {direction, in_leaf_, bare ? bare_ : in_leaf_};
    }

    /// Describes the crowns' transmittance and the leafless season, for a report.
    [[nodiscard]] std::string description() const;

private:
    std::string season_;

    /// Whether broadleaf trees are bare, for each day of a leap year.
    std::vector<bool> bare_days_ = std::vector<bool>(366);
    float in_leaf_;
    float bare_;
};

enum class ClockKind { solar, clock, standard };

/// The place, the clock and the limits that decide when the sun counts.
struct Timing {
    LocalFrame frame;
    std::string zone;  ///< The time zone, which is needed unless the clock is solar.
    ClockKind clock = ClockKind::solar;
    bool refraction = true;
    glm::dvec2 window{0, 1440};  ///< The part of the day that counts, in minutes by `clock`.
    double margin_min = 0;       ///< The minutes left out after sunrise and before sunset.
    double min_altitude_deg = 0;
    double min_spell_min = 0;
    double step_min = 1;

    [[nodiscard]] Calendar calendar(int year) const;
    /// Returns the direction of the sun as east, north and up. The frame turns that into a ray.
    [[nodiscard]] glm::dvec3 to_sun(Instant instant) const;

    /// Returns the same limits for another part of the site.
    [[nodiscard]] Timing in(const LocalFrame& other) const;

    /// Returns the clock's name, such as "true solar time" or "clock time, Europe/Zurich".
    [[nodiscard]] std::string clock_name() const;
};

/// One day's sun, in steps. The first and the last may be shorter, so that they end just where the sun stops
/// counting.
struct SunSteps {
    std::vector<Ray> rays;  ///< The ray to the sun at the middle of each step.

    /// The minutes that have passed at the start of each step, and then at the end of the last.
    std::vector<double> minutes;
    std::vector<float> clock;  ///< The clock time at each of those moments, in minutes after midnight.
};

[[nodiscard]] SunSteps sun_steps(Date date, const Timing& timing, const Foliage& foliage);

}  // namespace sunfield
