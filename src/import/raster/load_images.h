#pragma once

#include <span>
#include <string>
#include <vector>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"

namespace sunfield {

/// Loads the photos, and every image that the settings name. The site's terrain must already be loaded.
[[nodiscard]] SiteImages load_images(std::span<const Input> photos, const Settings& settings,
                                     const Site& site, std::vector<std::string>& warnings);

}  // namespace sunfield
