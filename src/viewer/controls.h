#pragma once

#include <string>
#include <vector>

#include "viewer/viewer_state.h"

// What both shells show beside the picture, as data, so that neither holds any logic of its own.

namespace sunfield {

struct Control {
    enum class Kind { button, toggle, slider, choice, color, text };

    Kind kind = Kind::button;
    std::string id{};  ///< A setting's name, or one of the viewer's own.
    std::string label{};
    std::string help{};
    std::string value{};  ///< Spelled as for `--set`.
    std::vector<std::string> choices{};
    int position = 0;  ///< Of a slider, from 0 to `steps`.
    int steps = 0;
    bool is_setting = false;  ///< Then a slider's value can be typed too.
    bool is_changed = false;  ///< From the author's choice, to which it can be reset.
};

struct ControlGroup {
    std::string title;
    std::vector<Control> controls;
};

/// The groups "Time", "View", "Look" and "Sun".
[[nodiscard]] std::vector<ControlGroup> main_controls(const ViewerState& viewer_state);

/// Does what a control stands for. Throws InputError for an unknown id or an unfit value.
void operate(ViewerState& viewer_state, const std::string& id, const std::string& value,
             Change change = Change::step);

/// The value at a position of a slider.
[[nodiscard]] std::string slider_value(const std::string& id, int position);

/// Does what a key that does not steer stands for. False if it stands for nothing.
bool press_shortcut(ViewerState& viewer_state, const std::string& key);

/// Pairs of what to do and what it does, for a person who asks.
[[nodiscard]] const Assignments& instructions();

/// Ids and values that bring another visit to this view, by `operate`.
[[nodiscard]] Assignments bookmark(const ViewerState& viewer_state);

}  // namespace sunfield
