#pragma once

#include "scene/scene_bundle.h"
#include "study/result.h"

namespace sunfield {

/// Adds to each of `bundled` the columns that can colour the site. The columns of one quantity under one rule
/// share a colour scale, in every option and at every time. `sites` has the bundled site of each run.
void bundle_columns(const StudyRuns& runs, std::span<const BundledSite* const> sites,
                    const Settings& settings, Observer& observer, std::span<BundledRun> bundled);

}  // namespace sunfield
