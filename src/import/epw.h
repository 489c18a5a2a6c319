#pragma once

#include <filesystem>

#include "site/weather.h"

namespace sunfield {

/// By its ending, or else by its first line.
[[nodiscard]] bool is_weather_file(const std::filesystem::path& path);

/// Reads an EnergyPlus weather file. Hours that it lacks are filled from the nearest day, and warned of.
[[nodiscard]] Weather read_epw(const std::filesystem::path& path, std::vector<std::string>& warnings);

}  // namespace sunfield
