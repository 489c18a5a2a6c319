#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/table.h"

namespace sunfield {

struct Assignment {
    std::string key;
    std::string value;

    bool operator==(const Assignment&) const = default;
};
using Assignments = std::vector<Assignment>;

[[nodiscard]] Assignments operator+(Assignments first, const Assignments& later);

/// Whether any of them is to that key.
[[nodiscard]] bool assigns(const Assignments& assignments, std::string_view key);

/// Puts `assignment` last, under the table's spelling of its key, and drops any other to that setting.
void replace(Assignments& all, const Assignment& assignment);

/// Throws InputError for an unknown name, and suggests the nearest.
[[nodiscard]] const Setting& find_setting(std::string_view name);

/// Throws InputError for an unknown key or an unfit value.
void assign(Settings& settings, const Assignment& assignment);

[[nodiscard]] const Assignments& bundle(Quality quality);
[[nodiscard]] const Assignments& bundle(Look look);

/// The last assignment to each setting, in the table's order and spelled as a site file would.
[[nodiscard]] Assignments as_toml(const Assignments& chosen);

/// The files that the chosen settings name.
[[nodiscard]] std::vector<std::string> files_named(const Assignments& chosen);

/// The defaults, then the chosen quality's bundle, then the chosen look's, then `chosen` in order.
[[nodiscard]] Settings resolve(const Assignments& chosen);

}  // namespace sunfield
