#pragma once

#include <string>

#include "settings/table.h"

namespace sunfield {

/// What a setting accepts, such as "0 to 360 degrees". Empty for free text.
[[nodiscard]] std::string accepted_values(const Setting& setting);

/// The reference page, in Markdown.
[[nodiscard]] std::string reference_page();

}  // namespace sunfield
