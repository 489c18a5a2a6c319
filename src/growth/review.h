#pragma once

#include "growth/scenario.h"

namespace sunfield {

/// Says when the planned roads open, and warns if they run through standing buildings.
void review_planned_roads(GrowthScenario& scenario);

/// Warns if much of the growth is on land of which the map says nothing.
void review_blank_land(GrowthScenario& scenario);

}  // namespace sunfield
