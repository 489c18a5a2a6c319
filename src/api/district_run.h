#pragma once

#include <optional>

#include "document/project_spec.h"
#include "sunfield/observer.h"
#include "sunfield/study.h"

namespace sunfield {

/// What a study by districts has found, and what it has left to a study of the whole site.
struct DistrictRun {
    std::vector<std::string> headlines;
    /// The outputs and the page that a merge was given besides its data files. It has no shard.
    StudyOptions rest;
};

/// Runs a study, a shard of it or its merge by districts. It returns nothing, and has done nothing, if the
/// study is not to go by districts.
[[nodiscard]] std::optional<DistrictRun> run_by_districts(const StudyOptions& options,
                                                          const ProjectSpec& spec, Observer& observer);

}  // namespace sunfield
