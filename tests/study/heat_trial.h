#pragma once

#include "study/heat/heat_study.h"
#include "study/trial.h"

namespace sunfield::test {

/// Returns a table of weather for 21 June 2026, whose clock is close to the solar time of `stockholm`.
/// `cells` gives the `columns` for each hour from 0.
[[nodiscard]] std::string weather_text(const std::string& columns,
                                       const std::function<std::string(int)>& cells);

/// Returns such a table for a hot and cloudless day with a light west wind.
[[nodiscard]] std::string hot_day();

/// Returns a column of the table of readings, for one point and hour of a study of one day.
[[nodiscard]] float reading(const StudyResult& result, std::string_view name, std::size_t hour,
                            std::size_t point = 0);

/// Returns a trial's result under the weather of that text.
[[nodiscard]] StudyResult heat_under(const std::string& weather, Trial& trial);

}  // namespace sunfield::test
