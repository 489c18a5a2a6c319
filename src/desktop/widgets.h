#pragma once

#include <functional>

#include "desktop/lettering.h"
#include "viewer/controls.h"
#include "viewer/drawing.h"

// Draws the viewer's controls and shapes in the current Dear ImGui frame.

namespace sunfield {

using Operate = std::function<void(const std::string& id, const std::string& value, Change)>;

/// Shows a rounded button, which is highlighted while `is_on`. Returns true if it was clicked.
bool pill(const std::string& label, bool is_on, const std::string& help = "");

/// Shows a button, a toggle or each option of a choice as rounded buttons on the current line.
void show_pills(const Control& control, const Operate& operate);

/// Shows a round play button, and a slider with its value above it.
void show_player(const Control& play, const Control& slider, float width, const Operate& operate);

/// Shows a control as one row of a form.
void show_row(const Control& control, const Operate& operate);

void paint_shapes(const std::vector<Shape>& shapes, Lettering& lettering);

/// Converts a colour from 0xRRGGBBAA to Dear ImGui's byte order.
[[nodiscard]] std::uint32_t gui_color(std::uint32_t rgba);

}  // namespace sunfield
