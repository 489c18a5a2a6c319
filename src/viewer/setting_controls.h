#pragma once

#include "viewer/controls.h"

namespace sunfield {

/// Returns the control that edits a setting, with the setting's current value.
[[nodiscard]] Control control_of(const Setting& setting, const ViewerState& viewer_state);

/// Returns the value of a numeric setting at a position of its slider.
[[nodiscard]] std::string value_at(const Setting& setting, int position);

/// Returns controls for the settings that can affect this scene and whose name or help contains `search`, in
/// one group for each section of the table. Settings that need the input files are left out unless
/// `has_files` is true.
[[nodiscard]] std::vector<ControlGroup> setting_controls(const ViewerState& viewer_state, bool has_files,
                                                         std::string_view search);

}  // namespace sunfield
