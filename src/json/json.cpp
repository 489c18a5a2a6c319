#include "json/json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace sunfield {

std::string json_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string event_line(std::string_view type, std::string_view text, std::optional<double> fraction) {
    Json event{{"type", type}, {"text", text}};
    if (fraction) {
        event["fraction"] = *fraction < 0 ? Json() : Json(std::round(1000 * std::min(*fraction, 1.0)) / 1000);
    }
    return event.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace sunfield
