#pragma once

#include "study/result.h"

namespace sunfield {

struct Figure {
    std::string bytes;
    std::string type;  ///< Such as "jpeg".
    std::string caption;
};

struct ReportSource {
    const ReportText& report;
    const StudyResult* result;  ///< Null for a study with no tables.
    const LoadedScene& loaded;
    const Settings& settings;
    std::vector<Figure> figures;
    std::vector<std::string> inputs;
    std::vector<std::string> warnings;
    std::string version;
};

/// One HTML file that needs nothing else, and prints.
[[nodiscard]] std::string report_html(const ReportSource& source);

}  // namespace sunfield
