#pragma once

#include "import/land/read_land.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Reads the boundary, the area of interest, the open spaces, the user's sensor points and the weather. If no
/// input has the role "spaces", the named parks of the land cover are used. The site's origin must be set.
void load_study_inputs(const SortedInputs& inputs, std::span<const LandLayer> land, const Settings& settings,
                       Site& site, Summary& summary, Observer& observer);

/// Returns the centre of the first input of points or outlines, or else the position of the weather station.
/// Returns nothing if there is neither.
[[nodiscard]] std::optional<LatLon> centre_of_study_inputs(const SortedInputs& inputs,
                                                           const Settings& settings, Observer& observer);

}  // namespace sunfield
