#pragma once

#include "desktop/window_export.h"
#include "pipeline/pipeline.h"

namespace sunfield {

/// Shows the site in a window until that is closed. Call it on the program's main thread. `study` names a
/// study whose result is shown, and `pipeline` may already hold that result.
void run_window(const ProjectSpec& spec, Observer& observer, const std::string& study, Pipeline pipeline,
                Exporter exporter);

}  // namespace sunfield
