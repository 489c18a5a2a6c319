#pragma once

#include <string>
#include <string_view>

#include "sun/calendar.h"

namespace sunfield {

/// A moment, and the clock that the user told it by.
struct Moment {
    Instant instant;
    std::string zone;  ///< A name or an offset; empty for true solar time.
    double lon = 0;

    /// Another instant on the same clock, in ISO 8601.
    [[nodiscard]] std::string format(Instant other) const;

    /// An instant in the solar day that this moment's date means.
    [[nodiscard]] Instant midday() const;

    /// This clock, through the year that the moment is in.
    [[nodiscard]] Calendar calendar() const;
};

/// Reads an ISO 8601 date and time: clock time with an offset or a zone, true solar time with neither. A date
/// alone means 12:00, and no time at all a pleasant afternoon. The machine's own zone plays no part.
[[nodiscard]] Moment parse_moment(std::string_view time, std::string_view zone, LatLon place);

}  // namespace sunfield
