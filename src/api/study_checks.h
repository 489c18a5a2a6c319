#pragma once

#include "document/project_spec.h"
#include "sunfield/study.h"

namespace sunfield {

/// Refuses what can be seen to be wrong before any data is read.
void check_study(const StudyOptions& options, const ProjectSpec& spec);

}  // namespace sunfield
