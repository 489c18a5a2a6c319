#pragma once

#include "viewer/visit.h"

// What both shells say of the site.

namespace sunfield {

/// The name, height and attributes of the selected building; nothing if there is none.
[[nodiscard]] Assignments facts_of_selection(const Visit& visit);

/// Where the data comes from, in one line.
[[nodiscard]] std::string credit_line(const Visit& visit);

}  // namespace sunfield
