#pragma once

#include "import/brief.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Shows the site in a window until that is closed. Call it on the program's main thread.
void run_window(const Brief& brief, Observer& observer);

}  // namespace sunfield
