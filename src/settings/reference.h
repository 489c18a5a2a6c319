#pragma once

#include <string>

#include "settings/table.h"

namespace sunfield {

/// What a setting accepts, such as "0 to 360 degrees". Empty for free text.
[[nodiscard]] std::string accepted_values(const Setting& setting);

/// The reference page, in Markdown.
[[nodiscard]] std::string reference_page();

/// The name of the ground layer that a setting belongs to; empty for all others.
[[nodiscard]] std::string layer_of(const Setting& setting);

/// A Markdown table with a row for each ground layer, and a column for each key in which they differ.
[[nodiscard]] std::vector<std::string> layer_defaults();

}  // namespace sunfield
