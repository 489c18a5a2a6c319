#pragma once

#include <string>
#include <vector>

#include "viewer/viewer_state.h"

// The controls that the desktop window and the web page show beside the picture. They are described as data,
// so that neither front end holds any logic of its own.

namespace sunfield {

struct Control {
    /// A stepper is a choice with buttons for the one before and the next.
    enum class Kind { button, toggle, slider, choice, color, text, stepper };

    Kind kind = Kind::button;
    std::string id{};  ///< A setting's name, or the id of one of the viewer's own controls.
    std::string label{};
    std::string help{};
    std::string value{};  ///< The current value, spelled as for `--set`.
    std::vector<std::string> choices{};
    int position = 0;  ///< The position of a slider, from 0 to `steps`.
    int steps = 0;
    /// True if the control edits a setting.
    bool is_setting = false;
    std::string typed_id{};   ///< For a slider, the id that takes its value as it is typed.
    bool is_changed = false;  ///< True if the value differs from the site author's, to which it can be reset.
};

struct ControlGroup {
    std::string title;
    std::vector<Control> controls;
};

/// Returns the groups of controls "Time", "View", "Looks", "Look", "Sun", "Options" and "Study". Those that
/// do not apply, or that the author has left out, are empty.
[[nodiscard]] std::vector<ControlGroup> main_controls(const ViewerState& viewer_state);

/// Applies `value` to the control named `id`. Throws InputError for an unknown id or an invalid value.
void operate(ViewerState& viewer_state, const std::string& id, const std::string& value,
             Change change = Change::step);

/// Returns the value that the slider `id` has at `position`.
[[nodiscard]] std::string slider_value(const std::string& id, int position);

/// Runs the keyboard shortcut for a key that does not steer the camera. Returns false if there is none.
bool press_shortcut(ViewerState& viewer_state, const std::string& key);

/// Returns the viewer's help, as pairs of a gesture or key and its effect.
[[nodiscard]] const Assignments& instructions();

/// Returns the control ids and values that restore this view when they are passed to `operate`.
[[nodiscard]] Assignments bookmark(const ViewerState& viewer_state);

}  // namespace sunfield
