#pragma once

#include "desktop/loader.h"
#include "viewer/viewer.h"

// Each writes a new, numbered file beside the site file, or else in the working directory, and returns its
// path.

namespace sunfield {

/// With the caption, legend and labels that `render` would add.
std::filesystem::path save_screenshot(const Viewer& viewer, const Loaded& loaded);

std::filesystem::path save_view(const Viewer& viewer, const Loaded& loaded);

}  // namespace sunfield
