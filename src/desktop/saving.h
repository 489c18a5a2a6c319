#pragma once

#include "desktop/loader.h"
#include "viewer/viewer.h"

// Each of these functions writes a new, numbered file beside the site file, or else in the working directory,
// and returns its path.

namespace sunfield {

/// Saves the picture, with the caption, legend and labels that `render` would add.
/// If `path` is not empty, it goes there.
std::filesystem::path save_screenshot(const Viewer& viewer, const Loaded& loaded,
                                      std::filesystem::path path = {});

/// Saves the current camera and settings as a site file.
std::filesystem::path save_view(const Viewer& viewer, const Loaded& loaded);

}  // namespace sunfield
