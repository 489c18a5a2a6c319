#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Applies the site file's edits, then hides, colours, highlights and labels buildings by their fields.
void apply_style(std::span<const BuildingEdit> edits, const StyleSettings& style, Site& site,
                 Summary& summary);

}  // namespace sunfield
