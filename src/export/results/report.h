#pragma once

#include "study/result.h"

namespace sunfield {

/// A picture to embed in a report, as the bytes of an image file.
struct Figure {
    std::string bytes;
    std::string type;  ///< The image's MIME subtype, such as "jpeg".
    std::string caption;
};

struct ReportSource {
    const StudyResult& result;
    const LoadedScene& loaded;
    const Settings& settings;
    std::vector<Figure> figures;
    std::vector<std::string> inputs;
    std::vector<std::string> warnings;
    std::string version;
};

/// Returns the report as one self-contained, printable HTML page.
[[nodiscard]] std::string report_html(const ReportSource& source);

/// Returns a file of this folder that the build embeds: the style sheet, or a template with named fields for
/// fmt.
[[nodiscard]] std::string_view report_source(std::string_view name);

}  // namespace sunfield
