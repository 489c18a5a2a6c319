#pragma once

#include <functional>
#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

// These functions change which buildings a site has. They are for the stage between import and mesh.

/// The indices of some features in `Site::buildings`.
using Members = std::vector<std::size_t>;

/// Returns the features that each edit applies to: those with its id and, unless they are parts, all others
/// of the same whole building. Throws an InputError if no feature has the id.
[[nodiscard]] std::vector<Members> targets_of(std::span<const BuildingEdit> edits, const StyleSettings& style,
                                              const Site& site);

/// Returns the tallest of the members, and one that is drawn if there is any.
[[nodiscard]] std::size_t tallest_of(const Members& members, const Site& site);

/// Returns the features that meet a condition, which may be empty to choose none. If there is a condition
/// and no feature meets it, a warning that names `setting` is added.
[[nodiscard]] Members those_that_meet(const std::string& condition, std::string_view setting,
                                      const Site& site, std::vector<std::string>& warnings);

/// Adds a building that stands alone, with a flat roof, and returns its index. The footprint must be valid
/// and wound, in the site's metres.
std::size_t add_building(Footprint footprint, double height_m, std::span<const Attribute> attributes,
                         Site& site, Summary& summary);

/// Removes a feature from all that is drawn and traced. The indices of the others stay as they are.
void remove_building(std::size_t index, Site& site, Summary& summary);

/// Changes the heights and materials that the site file's edits state, and removes the buildings that they or
/// `style.hide` name.
void apply_edits(std::span<const BuildingEdit> edits, const StyleSettings& style, Site& site,
                 Summary& summary);

}  // namespace sunfield
