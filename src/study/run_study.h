#pragma once

#include "study/study_table.h"

namespace sunfield {

/// Returns the entry of the table with that name. Throws InputError, which lists the names, if there is none.
[[nodiscard]] const StudyKind& find_study(std::string_view name);

/// Throws InputError for all that can be found wrong with a request before a file of data is read: a flag
/// that would have no effect, a malformed date, window, area or rule, or whatever the study's own check
/// finds. A site file may serve every study, so settings in it that this one ignores are never refused.
void check_request(const StudyKind& kind, const StudyRequest& request);

/// Runs a study, completes its result and checks it. Returns nothing in a shard, which only traces.
[[nodiscard]] std::optional<StudyResult> run_study(const StudyKind& kind, const StudyContext& context);

}  // namespace sunfield
