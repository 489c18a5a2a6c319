#pragma once

#include "import/brief.h"
#include "sunfield/study.h"

namespace sunfield {

/// Refuses what can be seen to be wrong before any data is read.
void check_study(const StudyOptions& options, const Brief& brief);

}  // namespace sunfield
