#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace sunfield::cli {

using Json = nlohmann::ordered_json;

/// Returns indented JSON text. Bytes that are not UTF-8, which old files can hold, become replacement
/// characters.
[[nodiscard]] std::string json_text(const Json& json);

}  // namespace sunfield::cli
