#pragma once

#include <string>
#include <vector>

#include "site/weather.h"

// The closure equation ties a weather file's three kinds of radiation together: global horizontal = direct
// normal * sin(altitude) + diffuse horizontal.

namespace sunfield {

/// Returns the sine of the sun's altitude in the middle of each hour, or 0 where the sun is down.
[[nodiscard]] std::vector<float> sun_sines(const Weather& weather);

/// Derives the component of radiation that an hour lacks from the other two, and warns of that. An hour may
/// lack only one component, which is NaN. A day or a year of zeros counts as lacking if the others leave a
/// gap. Also warns of a year whose three components do not add up, and throws InputError for one that has
/// only global radiation, or whose values are too small to be Wh/m2.
void complete_radiation(Weather& weather, std::vector<std::string>& warnings);

}  // namespace sunfield
