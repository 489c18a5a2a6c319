#pragma once

#include <span>

#include "import/models/design.h"
#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Adds the input's design as one building, whose id is its file's name without the extension. The site's
/// origin must be set. `has_relief` says whether the site will have terrain that is not level.
void add_model(const Input& input, Design design, bool has_relief, const ImportSettings& settings, Site& site,
               Summary& summary);

/// Warns of the buildings that still stand on the plots of the models, which must be the site's last
/// buildings.
void report_clashes(std::span<const Input> models, const std::string& id_field, const Site& site,
                    Summary& summary);

}  // namespace sunfield
