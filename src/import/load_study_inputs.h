#pragma once

#include "import/land/read_land.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Reads the boundary, the area of interest, the open spaces, the user's points and the weather. With no
/// input of spaces, the named parks of the land cover serve. The site's origin must be set.
void load_study_inputs(const SortedInputs& inputs, std::span<const LandLayer> land, const Settings& settings,
                       Site& site, Summary& summary, Observer& observer);

/// Of the first points or outlines among the inputs, else the weather's station.
[[nodiscard]] std::optional<LatLon> centre_of_study_inputs(const SortedInputs& inputs,
                                                           const Settings& settings, Observer& observer);

}  // namespace sunfield
