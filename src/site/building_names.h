#pragma once

#include <string>
#include <vector>

#include "site/site.h"

namespace sunfield {

/// Tells whether a field may be shown. `allowed` is as for `building_names`.
[[nodiscard]] bool is_allowed(const Site& site, const std::string& field, const std::vector<bool>& allowed);

/// Returns, for each feature, the one that stands for its whole building: the first named outline among the
/// features that overlap, else the first outline, else the first part.
[[nodiscard]] std::vector<std::size_t> main_features(const Site& site);

/// Returns each feature's street and house number, or empty text. It comes from a field `address`, else from
/// OpenStreetMap's tags, else from the address points inside it. `allowed` is as for `building_names`.
[[nodiscard]] std::vector<std::string> building_addresses(const Site& site,
                                                          const std::vector<bool>& allowed = {});

/// Returns what each feature is called in tables, reports, messages and viewers. That is its name, else its
/// address, else an id that no other building has, else "Building" and its index. A part with no name takes
/// its building's, as in "Minster, part 2", and a name that several features have gets the index, as in
/// "Kiosk (#12)", so that no two are called the same. `id_field` is the user's choice of field, if any. If
/// `allowed` is not empty, it says for each of the site's attribute names whether that attribute may appear
/// in a name.
[[nodiscard]] std::vector<std::string> building_names(const Site& site, const std::string& id_field,
                                                      const std::vector<bool>& allowed = {});

/// Returns a phrase such as "1 building, in place of 15". A building of several parts counts once, as in a
/// study's table.
[[nodiscard]] std::string describe_proposal(const Site& site);

}  // namespace sunfield
