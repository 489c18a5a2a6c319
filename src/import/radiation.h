#pragma once

#include <string>
#include <vector>

#include "site/weather.h"

// The closure equation ties a weather file's three kinds of radiation together: global horizontal = direct
// normal * sin(altitude) + diffuse horizontal.

namespace sunfield {

/// Works out the radiation that an hour lacks from its other two kinds, and warns of that. An hour may lack
/// only one kind, which is NaN. A column of nothing but zeros counts as lacking if the others leave a gap.
/// Also warns of a year whose three kinds do not add up, and refuses one that has only global radiation.
void complete_radiation(Weather& weather, std::vector<std::string>& warnings);

}  // namespace sunfield
