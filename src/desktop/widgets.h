#pragma once

#include <functional>

#include "desktop/lettering.h"
#include "viewer/controls.h"
#include "viewer/drawing.h"

// The viewer's controls and shapes, in the current Dear ImGui frame.

namespace sunfield {

using Operate = std::function<void(const std::string& id, const std::string& value, Change)>;

/// A button, which is lit while `is_on`. True if it is clicked.
bool pill(const std::string& label, bool is_on, const std::string& help = "");

/// A button, a toggle or each choice as pills, on the current line.
void show_pills(const Control& control, const Operate& operate);

/// A round button that plays, and a slider with its value above it.
void show_player(const Control& play, const Control& slider, float width, const Operate& operate);

/// A line of a form.
void show_row(const Control& control, const Operate& operate);

void paint_shapes(const std::vector<Shape>& shapes, Lettering& lettering);

/// From 0xRRGGBBAA to Dear ImGui's order.
[[nodiscard]] std::uint32_t gui_color(std::uint32_t rgba);

}  // namespace sunfield
