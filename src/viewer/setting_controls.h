#pragma once

#include "viewer/controls.h"

namespace sunfield {

[[nodiscard]] Control control_of(const Setting& setting, const ViewerState& viewer_state);

/// The value at a position of a number's slider.
[[nodiscard]] std::string value_at(const Setting& setting, int position);

/// The settings that can matter to this scene and whose name or help holds `search`, a group for each section
/// of the table. Those that do not apply at once are left out, unless the shell `has_files`.
[[nodiscard]] std::vector<ControlGroup> setting_controls(const ViewerState& viewer_state, bool has_files,
                                                         std::string_view search);

}  // namespace sunfield
