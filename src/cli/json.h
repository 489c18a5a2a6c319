#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace sunfield::cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, which old files can hold, become replacement characters.
[[nodiscard]] inline std::string json_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace sunfield::cli
