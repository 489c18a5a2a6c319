#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace sunfield {

inline constexpr int deepest_json_nesting = 64;

/// Returns the member of a JSON object, or null if there is no such object or member.
[[nodiscard]] const nlohmann::json& json_member(const nlohmann::json& object, const char* name);

/// Returns a string as it is, null as empty text, and any other value as JSON. Printing recurses, so a value
/// that is nested deeper than `deepest_json_nesting` throws std::range_error.
[[nodiscard]] std::string json_text(const nlohmann::json& value);

/// Tells whether a value is too deep to be copied or written, which both recurse.
[[nodiscard]] bool is_nested_too_deeply(const nlohmann::json& value);

}  // namespace sunfield
