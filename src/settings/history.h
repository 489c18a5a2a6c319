#pragma once

#include <optional>
#include <string>

#include "core/color.h"

// The settings of a town's past and of its growth, with their defaults. Their rows are in history_table.cpp.

namespace sunfield {

inline constexpr int earliest_year = 1000;
inline constexpr int latest_year = 2400;

struct HistorySettings {
    std::optional<int> year;
    std::optional<int> real_until;
    std::string years;
    std::optional<double> moment;
    bool marked = true;
    Srgb color{0x4f86b8};
};

struct GrowthSettings {
    std::optional<int> from;
    std::optional<int> to;
    std::optional<double> land_ha;
    std::optional<double> floor_area_m2;
    double sprawl = 0.5;
    double rebuilding = 0.3;
    std::optional<double> max_height_m;
    double max_slope_deg = 15;
    int seed = 1;
    int runs = 100;
    std::string built_classes;
    std::string protected_classes;
};

}  // namespace sunfield
