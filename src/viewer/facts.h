#pragma once

#include "viewer/viewer_state.h"

// What both shells say of the site.

namespace sunfield {

/// The name, height and attributes of the selected building; nothing if there is none.
[[nodiscard]] Assignments facts_of_selection(const ViewerState& viewer_state);

/// Where the data comes from, in one line.
[[nodiscard]] std::string credit_line(const ViewerState& viewer_state);

}  // namespace sunfield
