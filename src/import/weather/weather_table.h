#pragma once

#include "site/weather.h"
#include "sunfield/input.h"

namespace sunfield {

/// Tells whether a file that was given no role is a plain table of weather, by the names in its first lines.
[[nodiscard]] bool looks_like_weather_table(const std::filesystem::path& path);

/// Tells whether a file of weather is a plain table, and not a station's year.
[[nodiscard]] bool is_weather_table(const std::filesystem::path& path);

/// Reads a table with a row for each hour or shorter span. A column that it does not know adds to
/// `warnings`. Throws InputError, which names the row and the column, for a table that cannot be used.
[[nodiscard]] WeatherTable read_weather_table(const Input& input, std::vector<std::string>& warnings);

}  // namespace sunfield
