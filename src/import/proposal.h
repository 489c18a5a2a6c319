#pragma once

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Marks the buildings that the proposal replaces, each as a whole, and warns of those that it only clips.
void clear_plot(const Settings& settings, Site& site, Summary& summary);

/// Returns a phrase such as "1 building, in place of 15". A building of several parts counts once, as in a
/// study's table.
[[nodiscard]] std::string describe_proposal(const Site& site);

}  // namespace sunfield
