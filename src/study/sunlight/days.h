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
    int day = 0;  ///< From 0.

    /// "2026-03-21".
    [[nodiscard]] std::string text() const;
    [[nodiscard]] int month() const;  ///< From 0.

    auto operator<=>(const Date&) const = default;
};

/// Reads days, ranges and years, as `study.dates` has them, in the order given. `year` serves those that name
/// none. `what` starts a refusal.
[[nodiscard]] std::vector<Date> parse_dates(std::string_view text, int year, std::string_view what);

/// How many of them, from the first, follow each other with no gap.
[[nodiscard]] std::size_t days_in_a_row(std::span<const Date> dates);

/// "9", "09:30" or "3 pm" as minutes.
[[nodiscard]] double parse_hour(std::string_view text, std::string_view what);

/// "08:00-16:00" as minutes; a whole day if it is empty.
[[nodiscard]] glm::dvec2 parse_window(std::string_view text, std::string_view what);

/// Which light passes trees on which day.
class Foliage {
public:
    Foliage(const StudySettings& settings, LatLon place);

    [[nodiscard]] bool is_bare(Date date) const;
    [[nodiscard]] Ray ray(glm::vec3 direction, bool bare) const {
        return {direction, in_leaf_, bare ? bare_ : in_leaf_};
    }

    /// For a report.
    [[nodiscard]] std::string description() const;

private:
    std::string season_;
    std::vector<bool> bare_days_ = std::vector<bool>(366);  ///< Of a leap year.
    float in_leaf_;
    float bare_;
};

enum class ClockKind { solar, clock, standard };

/// When the sun counts.
struct Timing {
    LocalFrame frame;
    std::string zone;  ///< Needed unless the clock is solar.
    ClockKind clock = ClockKind::solar;
    bool refraction = true;
    glm::dvec2 window{0, 1440};  ///< In minutes by that clock.
    double margin_min = 0;       ///< Left out after sunrise and before sunset.
    double min_altitude_deg = 0;
    double min_spell_min = 0;
    double step_min = 1;

    [[nodiscard]] Calendar calendar(int year) const;
    /// Returns the direction of the sun as east, north and up. The frame turns that into a ray.
    [[nodiscard]] glm::dvec3 to_sun(Instant instant) const;

    /// Returns the same limits for another part of the site.
    [[nodiscard]] Timing in(const LocalFrame& other) const;

    /// "true solar time", or such as "clock time, Europe/Zurich".
    [[nodiscard]] std::string clock_name() const;
};

/// One day's sun, in steps. The first and the last may be shorter, so that they end just where the sun stops
/// counting.
struct SunSteps {
    std::vector<Ray> rays;  ///< At the middle of each.
    std::vector<double>
        minutes;               ///< That have gone by at the start of each, and then at the end of the last.
    std::vector<float> clock;  ///< What the clock shows then.
};

[[nodiscard]] SunSteps sun_steps(Date date, const Timing& timing, const Foliage& foliage);

}  // namespace sunfield
