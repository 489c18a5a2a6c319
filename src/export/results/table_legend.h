#pragma once

#include "export/results/result_tables.h"
#include "settings/settings.h"
#include "sunfield/results.h"

namespace sunfield {

/// Chooses the column by which a map colours a table's rows, and returns its colours. `result` is the one
/// that pictures show. The scale covers all the rows, so the maps of several options share it.
[[nodiscard]] DataLegend legend_of(const FileTable& table, const StudyResult& result,
                                   const Settings& settings);

}  // namespace sunfield
