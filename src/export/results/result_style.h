#pragma once

#include "document/project_spec.h"
#include "study/result.h"

namespace sunfield {

/// Colours the model's scene by a field, and gives it a legend and the settings to draw it with. Those are
/// the brief's site files, then what suits a study, then the caller's.
void show_result(const StudyResult& result, const ProjectSpec& spec, LoadedScene& loaded);

/// Settings for a plan of the region.
[[nodiscard]] Assignments plan_camera(const StudyResult& result, double aspect);

}  // namespace sunfield
