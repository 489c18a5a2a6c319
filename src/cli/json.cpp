#include "cli/json.h"

#include <nlohmann/json.hpp>

namespace sunfield::cli {

std::string json_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace sunfield::cli
