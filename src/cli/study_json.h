#pragma once

#include <string>

#include "sunfield/results.h"

namespace sunfield::cli {

/// Returns the text that `sunfield study --json` prints.
[[nodiscard]] std::string study_json(const StudyData& data);

}  // namespace sunfield::cli
