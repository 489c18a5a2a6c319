#pragma once

#include "export/report/report_document.h"
#include "growth/scenario.h"

namespace sunfield {

// These functions return the drawings of a report on growth. The scenarios must outlive them.

/// Returns charts of the land taken, the floor area and the density over the years, with their key.
[[nodiscard]] std::vector<DrawingBlock> growth_charts(std::span<const GrowthScenario> scenarios);

/// Returns the plan of what one of the scenarios invents and its map of chances, with their keys. All the
/// scenarios' plans are of the same ground.
[[nodiscard]] std::vector<DrawingBlock> growth_plans(std::span<const GrowthScenario> scenarios,
                                                     const GrowthScenario& scenario);

}  // namespace sunfield
