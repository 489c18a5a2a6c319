#pragma once

#include "document/project_spec.h"
#include "study/result.h"

namespace sunfield {

/// Colours the scene by one column of the result, and gives it a legend and the settings to draw it with.
/// Those settings are the site files', overridden by ones that suit a study, and then by the caller's.
void show_result(const StudyResult& result, const ProjectSpec& spec, LoadedScene& loaded);

/// Returns the camera settings for a top view of the result's focus. `aspect` is width over height.
[[nodiscard]] Assignments plan_camera(const StudyResult& result, double aspect);

}  // namespace sunfield
