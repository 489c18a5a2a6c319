#pragma once

#include <string>
#include <string_view>

#include "sun/calendar.h"

namespace sunfield {

/// An instant, with the time zone in which the user gave it.
struct Moment {
    Instant instant;
    std::string zone;  ///< A zone name or a UTC offset, or empty for true solar time.
    double lon = 0;

    /// Formats another instant in this moment's time zone, as ISO 8601.
    [[nodiscard]] std::string format(Instant other) const;

    /// Returns an instant within the solar day that this moment's date refers to. That is 12:00 on the date,
    /// or the moment itself if it is in solar time or its zone is far from the site.
    [[nodiscard]] Instant midday() const;

    /// Returns the calendar of this moment's year, with every UTC offset that its zone has in that year.
    [[nodiscard]] Calendar calendar() const;
};

/// Parses an ISO 8601 date and time. It is clock time if it has an offset or a zone, and true solar time if
/// it has neither. A date alone means 12:00, and an empty `time` means `pleasant_afternoon`. The machine's
/// own zone plays no part. Throws InputError for an unknown zone, or a time that is malformed, does not exist
/// or is ambiguous.
[[nodiscard]] Moment parse_moment(std::string_view time, std::string_view zone, LatLon place);

}  // namespace sunfield
