#pragma once

#include "site/weather.h"
#include "sunfield/input.h"

namespace sunfield {

/// Tells whether a file is a table of a year's weather from TMY3, PVGIS or the NSRDB.
[[nodiscard]] bool is_station_table(const std::filesystem::path& path);

/// Reads such a table by its own clock, into hourly means. It fills gaps and warns as `HourlyYear` does.
/// Throws InputError for a table that cannot be used.
[[nodiscard]] Weather read_station_table(const Input& input, std::vector<std::string>& warnings);

}  // namespace sunfield
