#pragma once

#include <string_view>

#include "settings/settings.h"

namespace sunfield {

/// What the name of a field says about its values.
struct FieldMeaning {
    enum class Kind { other, top, base };
    Kind kind = Kind::other;
    int rank = 0;                             ///< Of two fields of a kind, the lower rank is tried first.
    HeightUnit unit = HeightUnit::automatic;  ///< Automatic if the name does not say.
};

/// Letter case and punctuation do not matter, and a name may end in a unit: "HEIGHT_FT", "Height (m)".
[[nodiscard]] FieldMeaning meaning_of_field(std::string_view name);

/// True if this attribute marks its feature as a part of a building.
[[nodiscard]] bool marks_part(std::string_view name, std::string_view value);

}  // namespace sunfield
