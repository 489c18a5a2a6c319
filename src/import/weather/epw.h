#pragma once

#include <filesystem>

#include "site/weather.h"
#include "sunfield/input.h"

namespace sunfield {

/// By its ending, or else by its first line.
[[nodiscard]] bool is_weather_file(const std::filesystem::path& path);

/// Reads an EnergyPlus weather file. Hours that it lacks are filled from the nearest day, and a kind of
/// radiation that it lacks is worked out from the other two. Both are warned of.
[[nodiscard]] Weather read_epw(const Input& input, std::vector<std::string>& warnings);

[[nodiscard]] inline Weather read_epw(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    return read_epw(Input{.path = path}, warnings);
}

}  // namespace sunfield
