#pragma once

#include "document/project_spec.h"
#include "scene/presentation.h"
#include "study/result.h"

namespace sunfield {

/// Returns the site's style with one column of the result painted over it, and a legend for that column.
/// Throws InputError if `study.show` names no column that can be shown.
[[nodiscard]] Presentation present_result(const StudyResult& result, const LoadedScene& loaded,
                                          SiteStyle style, const Settings& settings);

/// Returns the settings to draw a result with. They are the site files', overridden by ones that suit a
/// study, and then by the caller's.
[[nodiscard]] Assignments settings_for_result(const StudyResult& result, const Scene& scene,
                                              const ProjectSpec& spec);

}  // namespace sunfield
