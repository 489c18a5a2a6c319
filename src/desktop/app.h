#pragma once

#include "mesh/model.h"

namespace sunfield {

/// Shows the site in a window until that is closed. Call it on the program's main thread.
void run_window(const Brief& brief, Observer& observer, const Finishing& finish = {});

}  // namespace sunfield
