#pragma once

#include <filesystem>

#include "export/report/report_document.h"
#include "study/result.h"

namespace sunfield {

/// What a report is made from. All of it must outlive the document.
struct ReportSource {
    const StudyRuns& runs;
    const Settings& settings;
    std::vector<PhotoBlock> photos{};
    std::vector<std::filesystem::path> inputs{};
    std::vector<std::string> warnings{};
    std::string version{};
    std::size_t most_rows = 20000;  ///< The most rows of one table.
};

/// Composes the report: the first page, the key plan, the pictures, then each rule's drawings and tables, and
/// last the guessed heights, the warnings and the method.
[[nodiscard]] ReportDocument compose_report(ReportSource source);

}  // namespace sunfield
