#pragma once

#include "desktop/window.h"

// Dear ImGui takes its input as state before its version 1.87, and as events from then on. Debian 12
// has 1.86.

namespace sunfield {

/// Gives the current Dear ImGui context the keyboard and the clipboard.
void connect_gui_input();

void pass_to_gui(const WindowEvent& event);

}  // namespace sunfield
