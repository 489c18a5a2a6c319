#pragma once

#include "settings/settings.h"
#include "site/attribute_query.h"

namespace sunfield {

struct ColorScale {
    std::vector<std::optional<Srgb>> colors;  ///< For each building.
    std::vector<float> shares;                ///< How far up the ramp each is; 1 for a category.
    Legend legend;
};

struct Ramp {
    Interval range;
    std::vector<Legend::Entry> entries;
};

/// For at least one number.
[[nodiscard]] Ramp ramp_for(const std::vector<double>& sorted, const StyleSettings& style);

/// A ramp if the column holds numbers, else a palette.
[[nodiscard]] ColorScale color_scale(const Column& column, const std::string& field,
                                     const StyleSettings& style, std::vector<std::string>& warnings);

}  // namespace sunfield
