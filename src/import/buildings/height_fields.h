#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "import/vector/field_names.h"
#include "settings/settings.h"

namespace sunfield {

/// The unit that follows a `known` name in those letters; automatic if none does. Nothing for another name.
[[nodiscard]] std::optional<HeightUnit> unit_after(std::string_view known, std::string_view letters);

/// As a site file spells it. Automatic if empty.
[[nodiscard]] HeightUnit unit_named(const std::string& name);
[[nodiscard]] const std::string& name_of(HeightUnit unit);

/// What the name of a field says about its values.
struct FieldMeaning {
    enum class Kind {
        other,
        top,
        base,
        roof,      ///< Says how far the roof rises above the eaves.
        category,  ///< Says what its feature is, which may be a part.
    };
    Kind kind = Kind::other;
    int rank = 0;                             ///< Of two fields of a kind, the lower rank is tried first.
    HeightUnit unit = HeightUnit::automatic;  ///< Automatic if the name does not say.
};

/// Letter case and punctuation do not matter, and a name may end in a unit: "HEIGHT_FT", "Height (m)".
[[nodiscard]] FieldMeaning meaning_of_field(std::string_view name);

/// True if this value of such a field marks its feature as a part of a building.
[[nodiscard]] bool marks_part(const FieldMeaning& field, std::string_view value);

}  // namespace sunfield
