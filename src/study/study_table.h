#pragma once

#include <variant>

#include "study/result.h"
#include "study/sunlight/shadow_plans.h"

namespace sunfield {

/// One entry in the table of studies. The command, its help, its completion, its checks and its outputs all
/// come from these entries.
struct StudyKind {
    using MeasuresSensors = StudyResult (*)(const StudyContext&);
    using DrawsSheets = ShadowPlans (*)(const StudyContext&);

    std::string name;     ///< The word after `sunfield study`.
    std::string summary;  ///< A sentence for the command's help.
    std::string example;  ///< The rest of a typical command, for the help.

    /// The function that does the study. What it returns decides which files can be written.
    std::variant<MeasuresSensors, DrawsSheets> run;

    /// Which of --dates, --window, --rule and --sky the study uses. The others are refused, with `advice` as
    /// the remedy.
    std::vector<std::string> flags{};
    std::string advice{};

    /// Throws InputError for any other request that the study cannot meet. It may be null.
    void (*check)(const StudyRequest&) = nullptr;

    [[nodiscard]] bool draws_sheets() const { return std::holds_alternative<DrawsSheets>(run); }

    /// Returns the extensions of the files that the study can write.
    [[nodiscard]] std::vector<std::string> extensions() const;
};

[[nodiscard]] const std::vector<StudyKind>& study_table();

/// Throws InputError, which lists the names, if there is no such study.
[[nodiscard]] const StudyKind& find_study(std::string_view name);

/// Throws InputError if the request has a flag that would have no effect, or fails the study's own check. A
/// site file may serve every study, so its settings are never refused.
void check_request(const StudyKind& kind, const StudyRequest& request);

}  // namespace sunfield
