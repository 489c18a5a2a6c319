#pragma once

#include "import/load_site.h"
#include "import/roles.h"

namespace sunfield {

/// Reads the footprints, and sets the site's origin from them. Inputs that turn out to hold land cover or
/// trees are moved to those lists of `inputs`.
void load_buildings(SortedInputs& inputs, const Settings& settings, LoadedSite& loaded, Observer& observer,
                    KeptWork* kept);

/// Reads the footprints in the window of a `SitePart`, around the origin that the settings give.
void load_buildings_in(const Box2& window, const Input& input, const Settings& settings, LoadedSite& loaded,
                       Observer& observer);

/// Returns the first input of buildings, with the CRS and the layer of the settings if they are meant for it.
/// It must be the site's only one.
[[nodiscard]] Input lone_buildings(const SortedInputs& inputs, const ImportSettings& settings,
                                   Observer& observer);

/// Throws InputError, naming `files`, if `name` is neither empty nor one of the `fields`.
void require_field(const std::string& files, const std::vector<std::string>& fields, const std::string& name);

/// Adds `use` to `uses`, merging it with an entry of the same field and unit. The list stays sorted with the
/// most used first.
void add_use(std::vector<HeightFieldUse>& uses, const HeightFieldUse& use);

}  // namespace sunfield
