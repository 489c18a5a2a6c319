#pragma once

#include "document/project_spec.h"
#include "sunfield/study.h"

namespace sunfield {

/// Checks a study's options, settings and outputs before any data is read. Throws InputError if one is wrong.
void check_study_options(const StudyOptions& options, const ProjectSpec& spec);

}  // namespace sunfield
