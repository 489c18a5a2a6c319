#pragma once

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Marks the buildings that the proposal replaces, each as a whole, and warns of those that it only clips.
void clear_plot(const Settings& settings, Site& site, Summary& summary);

}  // namespace sunfield
