#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "site/site.h"

// These functions query the buildings' attributes, a column at a time.

namespace sunfield {

/// Tells whether `fields` contains `name`, in any letter case.
[[nodiscard]] bool has_field(const std::vector<std::string>& fields, const std::string& name);

/// One text for each building, which is empty if the building has no value.
using Column = std::vector<std::string>;

/// Returns each building's value of a field, whose name matches in any letter case. A part with no value
/// inherits its outline's. "height" is the height of the whole building in metres, and "index" is the number
/// that the id pass writes. Throws an InputError for an unknown field; `user` names the setting that asked
/// for it, and starts the message.
[[nodiscard]] Column column_of(const Site& site, const std::string& field, std::string_view user);

/// Returns the fields that may identify a building, the likeliest first, or only `chosen` if that is not
/// empty.
[[nodiscard]] std::vector<std::string> id_fields(const Site& site, const std::string& chosen);

/// Returns each building's own id, from the first of `fields` in which it has a value.
[[nodiscard]] Column ids_of(const Site& site, const std::vector<std::string>& fields);

/// Normalises an id for comparison, so that 007, 7 and 7.0 are equal, as they are in a spreadsheet. Letter
/// case is ignored too.
[[nodiscard]] std::string id_key(std::string_view id);

/// Parses a column of numbers such as 1234.5, 1,234.5 and 1.234,5, with whichever decimal mark suits more of
/// them. A cell that is not a number gives nothing. Throws an InputError if both marks suit the column
/// equally well but read it differently.
[[nodiscard]] std::vector<std::optional<double>> numbers_in(const Column& column, const std::string& field);

/// Tells for each building whether it meets a condition such as "height>50", "use=school|college" or "id=4;
/// name=Mill", where ; means "or". Throws an InputError that starts with `user` if the condition is
/// malformed.
[[nodiscard]] std::vector<bool> buildings_that_meet(const Site& site, const std::string& condition,
                                                    std::string_view user);

}  // namespace sunfield
