#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "site/site.h"

// The buildings' attributes, a column at a time.

namespace sunfield {

/// In any letter case.
[[nodiscard]] bool has_field(const std::vector<std::string>& fields, const std::string& name);

/// The first few names or ids, each in quotes, for a message.
[[nodiscard]] std::string list_some(std::vector<std::string> names, std::size_t most = 12);

/// A text for each building; empty where it has none.
using Column = std::vector<std::string>;

/// The name matches in any letter case, and a part takes what it lacks from its outline. "height" is the
/// height of the whole building in metres, and "index" the number that the id pass writes. `user` starts a
/// refusal.
[[nodiscard]] Column column_of(const Site& site, const std::string& field, std::string_view user);

/// The fields that may identify a building, the likeliest first; or only `chosen`, if that is not empty.
[[nodiscard]] std::vector<std::string> id_fields(const Site& site, const std::string& chosen);

/// Each building's own id, from the first of those fields that it has.
[[nodiscard]] Column ids_of(const Site& site, const std::vector<std::string>& fields);

/// So that 007, 7 and 7.0 are one id, as a spreadsheet makes them.
[[nodiscard]] std::string id_key(std::string_view id);

/// Reads 1234.5, 1,234.5 and 1.234,5, by whichever convention suits more of the column. Refuses a column that
/// the two would read differently, and equally well.
[[nodiscard]] std::vector<std::optional<double>> numbers_in(const Column& column, const std::string& field);

/// `condition` is such as "height>50", "use=school|college" or "id=4; name=Mill", where ; means "or".
[[nodiscard]] std::vector<bool> buildings_that_meet(const Site& site, const std::string& condition,
                                                    std::string_view user);

}  // namespace sunfield
