#pragma once

#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// Gives each existing building that has only the usual height a better one, from similar neighbours or from
/// its type. Nothing changes if the user has set `import.default_height`.
void estimate_heights(Site& site, const ImportSettings& settings);

}  // namespace sunfield
