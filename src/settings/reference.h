#pragma once

#include <string>

#include "settings/table.h"

namespace sunfield {

/// Describes the values that a setting accepts, such as "0 to 360 degrees". Empty for free text.
[[nodiscard]] std::string accepted_values(const Setting& setting);

/// Returns the reference page of all settings, in Markdown.
[[nodiscard]] std::string reference_page();

/// Returns the name of the ground layer that a setting belongs to, or an empty string if it belongs to none.
[[nodiscard]] std::string layer_of(const Setting& setting);

/// Returns the lines of a Markdown table of defaults, with a row for each ground layer and a column for each
/// key in which the layers differ.
[[nodiscard]] std::vector<std::string> layer_defaults();

}  // namespace sunfield
