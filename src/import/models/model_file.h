#pragma once

#include <optional>
#include <span>

#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Tells whether a path has the extension of a glTF or OBJ file.
[[nodiscard]] bool is_model_file(const std::filesystem::path& path);

/// Throws an InputError if the input's position, elevation, rotation, unit or up axis cannot be parsed.
void check_placing(const Input& input);

[[nodiscard]] std::optional<LatLon> position_of(const Input& input);

/// Adds the model as one building, whose id is its file's name without the extension. The site's origin must
/// be set. `has_relief` says whether the site will have terrain that is not level.
void add_model(const Input& input, bool has_relief, Site& site, Summary& summary);

/// Warns of the buildings that still stand on the plots of the models, which must be the site's last
/// buildings.
void report_clashes(std::span<const Input> models, const std::string& id_field, const Site& site,
                    Summary& summary);

}  // namespace sunfield
