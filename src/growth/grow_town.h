#pragma once

#include "growth/scenario.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Whether the map of chances is needed.
enum class ChanceDetail : std::uint8_t { none, raster };

/// Throws InputError for all that is wrong with the settings of a scenario, without reading any data.
void check_growth(const GrowthSettings& settings);

/// Grows one scenario. Throws InputError if the site gives it nothing to start from, or the demand cannot
/// fit.
[[nodiscard]] GrowthScenario grow_town(const Site& site, const Settings& settings, ChanceDetail detail,
                                       Observer& observer);

}  // namespace sunfield
