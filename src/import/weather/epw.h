#pragma once

#include <filesystem>

#include "site/weather.h"
#include "sunfield/input.h"

namespace sunfield {

/// Tells whether a file is an EPW weather file, by its extension or else by its first lines.
[[nodiscard]] bool is_weather_file(const std::filesystem::path& path);

/// Reads an EnergyPlus weather (EPW) file. Missing hours are filled from the nearest day, and a missing
/// component of radiation is derived from the other two. Both add to `warnings`. Throws InputError for a file
/// that cannot be used.
[[nodiscard]] Weather read_epw(const Input& input, std::vector<std::string>& warnings);

[[nodiscard]] inline Weather read_epw(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    return read_epw(Input{.path = path}, warnings);
}

}  // namespace sunfield
