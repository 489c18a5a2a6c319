#pragma once

#include "viewer/viewer_state.h"

// Text about the site that both the desktop window and the web page show.

namespace sunfield {

/// Returns the card of what is selected, or nothing. A pair with no key is a heading, and the first is the
/// card's title. In a study, the subject's own rows come first, then those of its part that was clicked, then
/// the value at that spot. Height and attributes follow.
[[nodiscard]] Assignments facts_of_selection(const ViewerState& viewer_state);

/// Returns the credits for the site's data as one line.
[[nodiscard]] std::string credit_line(const ViewerState& viewer_state);

/// Returns the date and time for a caption. It is empty if the sun is placed by hand, or hidden by the look.
[[nodiscard]] std::string moment_text(const ViewerState& viewer_state);

/// Returns the lines that say which day, rule and sky a study is for, or that the site shown has no results.
[[nodiscard]] std::vector<std::string> conditions_of(const ViewerState& viewer_state);

/// Returns what the user should do with the tool in hand, or empty text.
[[nodiscard]] std::string hint_of(const ViewerState& viewer_state);

/// Tells whether the look shows night although the sun is up.
[[nodiscard]] bool is_false_night(const ViewerState& viewer_state);

}  // namespace sunfield
