#include "import/models/json_values.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

namespace sunfield {
namespace {

using Json = nlohmann::json;

bool is_deeper_than(int levels, const Json& value) {
    return value.is_structured() &&
           (levels == 0 || std::any_of(value.begin(), value.end(),
                                       [&](const Json& inner) { return is_deeper_than(levels - 1, inner); }));
}

}  // namespace

bool is_nested_too_deeply(const Json& value) {
    return is_deeper_than(deepest_json_nesting, value);
}

const Json& json_member(const Json& object, const char* name) {
    static const Json nothing;
    return object.contains(name) ? object.at(name) : nothing;
}

std::string json_text(const Json& value) {
    if (value.is_null()) {
        return {};
    }
    if (is_nested_too_deeply(value)) {
        throw std::range_error("a JSON value is nested too deeply");
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace sunfield
