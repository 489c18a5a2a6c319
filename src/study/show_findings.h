#pragma once

#include "study/findings.h"

namespace sunfield {

/// Colours the model's scene by a field, and gives it a legend and the settings to draw it with. Those are
/// the brief's site files, then what suits a study, then the caller's.
void show_findings(const Findings& findings, const Brief& brief, Model& model);

/// Settings for a plan of the region.
[[nodiscard]] Assignments plan_camera(const Findings& findings, double aspect);

}  // namespace sunfield
