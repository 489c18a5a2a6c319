#pragma once

#include <string_view>

#include "sun/calendar.h"

namespace sunfield {

/// Reads a date as a person types it, such as "21 March", "Mar 21", "2026-03-21", "03-21" or "21.3.", and
/// returns its day of the calendar's year. Throws InputError for another year, or if day and month could be
/// swapped.
[[nodiscard]] int typed_day(std::string_view text, const Calendar& calendar);

/// Reads a time such as "14:30", "14.30", "1430", "9" or "2:30 pm", and returns its minutes since midnight.
/// The name of a clock may follow, and is ignored. Throws InputError.
[[nodiscard]] double typed_minute(std::string_view text);

}  // namespace sunfield
