#pragma once

#include <functional>
#include <map>

#include "settings/resolve.h"
#include "settings/values.h"

// These functions read the TOML files of rules, for sunlight and for wind, and of materials.

namespace sunfield {

/// For each key of a rule, the function that takes its text. It throws an InputError that says what it
/// expected.
using RuleKeys = std::map<std::string, std::function<void(const std::string&)>>;

/// Returns the function for a key that sets one member.
[[nodiscard]] RuleKeys::mapped_type rule_key(auto& member, Range range = {}) {
    return [&member, range](const std::string& text) { parse_value(text, range, member); };
}

/// Returns the text of a user's rule file. Throws InputError if it is missing or too large.
[[nodiscard]] std::string read_rule_file(const std::string& path, const char* what = "a rule",
                                         std::uintmax_t most_bytes = 10'000);

/// Checks the file's format, passes each other key to its function and then to `check`, and returns all that
/// was written. Errors name the file, the line and the `kind` of rule.
Assignments read_rule_keys(std::string_view text, const std::string& file, const char* kind, RuleKeys keys,
                           const std::function<void(const Assignment&)>& check = {});

}  // namespace sunfield
