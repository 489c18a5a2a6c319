#pragma once

#include <functional>

#include "pipeline/pipeline.h"

namespace sunfield {

/// A file that the window has been asked to write, just as a command would.
struct WindowExport {
    std::filesystem::path output;
    std::string study;     ///< The kind of study, or empty for the page of the site alone.
    bool is_page = false;  ///< Whether an .html file is the 3D page, and not the report.
};

/// Writes the file. The library supplies this, and the window calls it on its loading thread.
using Exporter = std::function<void(const WindowExport&, const ProjectSpec&, Pipeline&, Observer&)>;

}  // namespace sunfield
