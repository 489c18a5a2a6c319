#pragma once

#include "settings/settings.h"
#include "site/attribute_query.h"

namespace sunfield {

/// The colours that show one attribute of the buildings, and their legend.
struct ColorScale {
    std::vector<std::optional<Srgb>> colors;  ///< Each building's colour, or nothing if it has no value.
    std::vector<float> fractions;  ///< Each building's place on the ramp, from 0 to 1; 1 for a category.
    Legend legend;
};

struct Ramp {
    Interval range;
    std::vector<Legend::Entry> entries;
};

/// Returns the range and legend entries of a colour ramp. `sorted` must hold at least one number, in rising
/// order. An automatic range may leave out the top `slack` of the values' spread to be rounder. Throws an
/// InputError if the style's ramp or range is invalid.
[[nodiscard]] Ramp ramp_for(const std::vector<double>& sorted, const StyleSettings& style, double slack = 0);

/// Colours a column with a ramp if it holds numbers, and otherwise with a palette of categories.
[[nodiscard]] ColorScale color_scale(const Column& column, const std::string& field,
                                     const StyleSettings& style, std::vector<std::string>& warnings);

}  // namespace sunfield
