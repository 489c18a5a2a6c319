#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sunfield::cli {

using Json = nlohmann::ordered_json;

/// Returns indented JSON text. Bytes that are not UTF-8, which old files can hold, become replacement
/// characters.
[[nodiscard]] std::string json_text(const Json& json);

/// Returns an event as one line of JSON: its type and text, and for progress the fraction that is done.
[[nodiscard]] std::string event_line(std::string_view type, std::string_view text,
                                     std::optional<double> fraction = {});

}  // namespace sunfield::cli
