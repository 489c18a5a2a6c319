#pragma once

#include <string_view>

#include "site/attributes.h"

namespace sunfield {

/// If `text` is a JSON object or an hstore ("key"=>"value",...), which is how exports of OpenStreetMap carry
/// their tags, adds its members to the open row and returns true. Deeper objects are flattened likewise.
bool add_nested_tags(std::string_view text, AttributeTable& attributes);

}  // namespace sunfield
