#pragma once

#include <string>
#include <vector>

#include "sun/position.h"

namespace sunfield {

/// A reading of a clock in one year.
struct LocalTime {
    int day = 0;  ///< From 0, on the first of January.
    double minute = 0;
};

/// One year of the clock at a site, which needs no database of zones.
struct Calendar {
    struct Offset {
        double from_unix_s = 0;
        int seconds = 0;  ///< Ahead of UTC.
    };

    int year = 2026;
    double lon = 0;
    std::vector<Offset> offsets;  ///< In order. With none, the clock shows true solar time.

    [[nodiscard]] int days() const;

    /// A time that the clocks skip runs on past the gap, and one that they repeat is the later.
    [[nodiscard]] Instant instant(LocalTime time) const;
    [[nodiscard]] LocalTime local(Instant instant) const;

    /// ISO 8601, to the second. Clock time has its offset.
    [[nodiscard]] std::string iso(Instant instant) const;

    /// "21 June 2026".
    [[nodiscard]] std::string date_text(int day) const;

    /// "solar time", or such as "UTC+2".
    [[nodiscard]] std::string clock_name(Instant instant) const;
};

/// "15:05".
[[nodiscard]] std::string time_text(double minute);

}  // namespace sunfield
