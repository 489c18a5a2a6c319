#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "import/vector/field_names.h"
#include "settings/settings.h"

namespace sunfield {

/// Returns the unit that follows the name `known` in `letters`, such as feet in "heightft". Returns
/// `automatic` if nothing follows it, and nothing if `letters` is another name.
[[nodiscard]] std::optional<HeightUnit> unit_after(std::string_view known, std::string_view letters);

/// Parses a unit as a site file spells it. An empty name gives `automatic`, and an unknown one throws an
/// InputError.
[[nodiscard]] HeightUnit unit_named(const std::string& name);
[[nodiscard]] const std::string& name_of(HeightUnit unit);

/// What the name of a field says about its values.
struct FieldMeaning {
    enum class Kind {
        other,
        top,
        base,
        roof,      ///< The field says how far the roof rises above the eaves.
        category,  ///< The field says what its feature is, which may be a building part.
    };
    Kind kind = Kind::other;
    int rank = 0;                             ///< Of two fields of a kind, the lower rank is tried first.
    HeightUnit unit = HeightUnit::automatic;  ///< The unit, or `automatic` if the name does not say.
};

/// Works out a field's meaning from its name. Letter case and punctuation do not matter, and a name may end
/// in a unit, as "HEIGHT_FT" and "Height (m)" do.
[[nodiscard]] FieldMeaning meaning_of_field(std::string_view name);

/// Tells whether this value of the field marks its feature as a part of a building.
[[nodiscard]] bool marks_part(const FieldMeaning& field, std::string_view value);

}  // namespace sunfield
