#pragma once

#include "viewer/viewer_state.h"

// Text about the site that both the desktop window and the web page show.

namespace sunfield {

/// Returns the name, height and attributes of the selected building, or nothing if none is selected.
[[nodiscard]] Assignments facts_of_selection(const ViewerState& viewer_state);

/// Returns the credits for the site's data as one line.
[[nodiscard]] std::string credit_line(const ViewerState& viewer_state);

}  // namespace sunfield
