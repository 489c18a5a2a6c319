#pragma once

#include "load/load_scene.h"

namespace sunfield {

/// Shows the site in a window until that is closed. Call it on the program's main thread.
void run_window(const ProjectSpec& spec, Observer& observer, const Finishing& finish = {});

}  // namespace sunfield
