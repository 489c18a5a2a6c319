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

/// Returns a report with no content yet, which has the title, the project's details and the credits.
[[nodiscard]] ReportDocument start_document(const std::string& subject, const std::string& occasion,
                                            std::vector<std::string> credits, std::string_view version,
                                            const Settings& settings);

/// Composes the report: the first page, the key plan, the pictures, then each rule's drawings and tables, and
/// last the guessed heights, the warnings and the method.
[[nodiscard]] ReportDocument compose_report(ReportSource source);

}  // namespace sunfield
