#pragma once

#include <cstdint>
#include <string_view>

#include "site/attributes.h"

namespace sunfield {

enum class Nesting : std::uint8_t {
    none,       ///< The text is an ordinary value.
    whole,      ///< All its members were added.
    cut_short,  ///< It breaks off, and only the members before the break were added.
};

/// If `text` is a JSON object or an hstore ("key"=>"value",...), which is how exports of OpenStreetMap carry
/// their tags, adds its members to the open row. Members of an object with a name such as
/// "tags" keep their own names; those of any other get its name in front, as in "roof:height".
Nesting add_nested_tags(std::string_view name, std::string_view text, AttributeTable& attributes);

}  // namespace sunfield
