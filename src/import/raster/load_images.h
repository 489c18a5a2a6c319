#pragma once

#include <span>
#include <string>
#include <vector>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"

namespace sunfield {

/// The photos, and every image that the settings name, for a site that has its terrain.
[[nodiscard]] SiteImages load_images(std::span<const Input> photos, const Settings& settings,
                                     const Site& site, std::vector<std::string>& warnings);

}  // namespace sunfield
