#pragma once

#include <string_view>

#include "site/attributes.h"

namespace sunfield {

/// If `text` is a JSON object or an hstore ("key"=>"value",...), which is how exports of OpenStreetMap carry
/// their tags, adds its members to the open row and returns true. Members of an object with a name such as
/// "tags" keep their own names; those of any other get its name in front, as in "roof:height".
bool add_nested_tags(std::string_view name, std::string_view text, AttributeTable& attributes);

}  // namespace sunfield
