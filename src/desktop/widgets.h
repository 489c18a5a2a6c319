#pragma once

#include <functional>

#include "desktop/lettering.h"
#include "viewer/controls.h"
#include "viewer/drawing.h"

// Draws the viewer's controls and shapes in the current Dear ImGui frame.

namespace sunfield {

using Operate = std::function<void(const std::string& id, const std::string& value, Change)>;

/// Shows a panel that grows to fit its content, up to `most_height`. `side` is the point of the panel, from
/// (0, 0) to (1, 1), that is anchored at `place`.
void show_panel(const char* name, glm::vec2 place, glm::vec2 side, float most_height,
                const std::function<void()>& content, bool takes_pointer = true);

void write_error(Lettering& lettering, const std::string& text, double width);

/// Shows a text field, whose value takes effect on Enter or when the field loses the focus.
void show_field(const Control& control, float width, const Operate& operate);
void show_choice(const Control& control, const Operate& operate);
void show_stepper(const Control& control, float width, const Operate& operate);

/// Shows a rounded button with the user's own text, in any script. Returns true if it was clicked.
bool show_text_button(Lettering& lettering, const std::string& text, bool is_on);

/// Shows a rounded button, which is highlighted while `is_on`. Returns true if it was clicked.
bool pill(const std::string& label, bool is_on, const std::string& help = "");

/// Shows a button, a toggle or each option of a choice as rounded buttons on the current line.
void show_pills(const Control& control, const Operate& operate);

/// Shows a round play button, and a slider with its value above it.
void show_player(const Control& play, const Control& slider, float width, const Operate& operate);

/// Shows a slider that is `room` wide, with its label and its value above it.
void show_named_slider(const Control& slider, float room, const Operate& operate);

/// Shows a control as one row of a form.
void show_row(const Control& control, const Operate& operate);

void paint_shapes(const std::vector<Shape>& shapes, Lettering& lettering);

/// Converts a colour from 0xRRGGBBAA to Dear ImGui's byte order.
[[nodiscard]] std::uint32_t gui_color(std::uint32_t rgba);

}  // namespace sunfield
