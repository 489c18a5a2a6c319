#pragma once

#include "viewer/controls.h"

namespace sunfield {

/// Returns the group "Options", with the switch between them, and the group "Study". Either may have no
/// controls.
[[nodiscard]] std::vector<ControlGroup> study_controls(const ViewerState& viewer_state);

/// Applies `value` to one of those controls. Returns false if `id` is none of them, and throws InputError for
/// a value that the bundle does not have.
bool operate_study(ViewerState& viewer_state, const std::string& id, const std::string& value);

/// Returns the ids and values that restore the user's choice among the options and results.
[[nodiscard]] Assignments study_bookmark(const ViewerState& viewer_state);

}  // namespace sunfield
