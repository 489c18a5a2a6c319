#pragma once

#include "site/site.h"

namespace sunfield {

/// Takes the buildings back to a year: later ones lose their footprints, and those removed later have no end.
/// With `only_real`, invented buildings stay as they are.
void turn_back(std::vector<Building>& buildings, int year, bool only_real = false);

/// Moves the footprints of the buildings that have been removed to `Site::former_footprints`.
void set_former_aside(Site& site);

/// Returns the site's buildings, with the former ones on their footprints again.
[[nodiscard]] std::vector<Building> buildings_of_all_years(const Site& site);

/// Returns the first and the last year in which the buildings change, or no dates if too few have any to tell
/// the site's history.
[[nodiscard]] Years years_of_change(const std::vector<Building>& buildings);

}  // namespace sunfield
