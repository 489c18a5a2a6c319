#pragma once

#include "study/result.h"

namespace sunfield {

/// Adds the columns `material` and `glazing_pct`, which say what the surface under each sensor is made of, as
/// the pictures draw it. The user's points lie on no surface, and so have neither.
void add_material_columns(const StudyContext& context, StudyResult& result);

}  // namespace sunfield
