#pragma once

#include <string>
#include <vector>

#include "sun/position.h"

namespace sunfield {

/// A date and a time of day on the local clock, within one year.
struct LocalTime {
    int day = 0;  ///< The day of the year, where 0 is the first of January.
    double minute = 0;
};

/// Converts between instants and a site's local time for one year, without a time zone database.
struct Calendar {
    struct Offset {
        double from_unix_s = 0;
        int seconds = 0;  ///< How far the clock is ahead of UTC.
    };

    int year = 2026;
    double lon = 0;
    /// The clock's UTC offsets, in order of time. If there are none, the clock shows true solar time.
    std::vector<Offset> offsets;

    [[nodiscard]] int days() const;

    /// Converts a local time to an instant. A time that a clock change skips is moved forward by the length
    /// of the gap, and a time that occurs twice means the later occurrence.
    [[nodiscard]] Instant instant(LocalTime time) const;
    [[nodiscard]] LocalTime local(Instant instant) const;

    /// Formats an instant as local time in ISO 8601, to the second. Clock time includes its UTC offset if
    /// that is a whole number of minutes; solar time has none.
    [[nodiscard]] std::string iso(Instant instant) const;

    /// Formats a day of the year, as in "21 June 2026".
    [[nodiscard]] std::string date_text(int day) const;

    /// Returns the name of the clock at an instant: "solar time", or an offset such as "UTC+2".
    [[nodiscard]] std::string clock_name(Instant instant) const;
};

/// Formats minutes since midnight, as in "15:05".
[[nodiscard]] std::string time_text(double minute);

}  // namespace sunfield
