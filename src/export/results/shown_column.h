#pragma once

#include "study/result.h"

namespace sunfield {

/// The column that colours a picture.
struct ShownColumn {
    const ResultColumn* column = nullptr;
    const ResultTable* table = nullptr;  ///< The table that it is in, or null for a column of the sensors.
    std::shared_ptr<const ResultColumn> component{};  ///< This owns `column` if that is a vector's component.
};

/// Finds a column by its name or its quantity, in any letter case, with or without its table, as in
/// "buildings.annual_kwh". An empty name means the study's own choice. Throws InputError, which lists the
/// names, if no such column can be shown.
[[nodiscard]] ShownColumn shown_column(const StudyResult& result, const std::string& name);

[[nodiscard]] bool can_show(const StudyResult& result, const std::string& name);

/// Tells whether a rehearsal's result suggests that the full one could show that name. With its few sensors,
/// a table may lack the rows or the verdicts that it will have.
[[nodiscard]] bool may_show(const StudyResult& rehearsed, const std::string& name);

/// Throws the InputError for a name that none of the runs can show.
[[noreturn]] void refuse_to_show(const StudyRuns& runs, const std::string& name);

}  // namespace sunfield
