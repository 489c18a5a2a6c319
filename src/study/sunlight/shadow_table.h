#pragma once

#include "study/result_table.h"
#include "study/sunlight/shadow_sheets.h"

namespace sunfield {

/// Returns a table with two rows for each plan: its existing shadow and its new shadow.
[[nodiscard]] ResultTable shadow_table(const ShadowSheets& sheets);

}  // namespace sunfield
