#pragma once

#include <cstdint>
#include <vector>

#include "core/grid.h"

namespace sunfield {

/// Returns the outline of each group of cells with the same label above 0, with that label. The stairs of the
/// cells are straightened, in such a way that neighbours still share their edges exactly.
[[nodiscard]] std::vector<std::pair<std::int32_t, Polygon>> shared_outlines(const Grid<std::int32_t>& labels);

}  // namespace sunfield
