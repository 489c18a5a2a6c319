#pragma once

#include "export/report/report_tables.h"

namespace sunfield {

/// Returns the elevations, each at a usual scale that fits the page, and as many in a row as there is room
/// for.
[[nodiscard]] std::vector<DrawingBlock> elevation_drawings(std::span<const Elevation> elevations,
                                                           const PlaceNumbers& numbers);

}  // namespace sunfield
