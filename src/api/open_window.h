#pragma once

#include "pipeline/pipeline.h"

namespace sunfield {

/// Throws Error in a build that has no window.
void check_window_support();

/// Calls `run_window` of `desktop/app.h`, or throws Error in a build that has no window.
void open_window(const ProjectSpec& spec, Observer& observer, const std::string& study = "",
                 Pipeline pipeline = {});

}  // namespace sunfield
