#pragma once

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"

namespace sunfield {

/// Reads a raster of land cover classes, and returns an input whose features are its patches, each with a
/// `material`. Only the part around the buildings of `site` is read. Throws InputError for a class that has
/// no meaning.
[[nodiscard]] Input patches_of_classes(const Input& raster, const Site& site, const Settings& settings);

}  // namespace sunfield
