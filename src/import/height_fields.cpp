#include "import/height_fields.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/text.h"
#include "settings/table.h"

namespace sunfield {
namespace {

using Kind = FieldMeaning::Kind;

struct KnownFields {
    Kind kind;
    HeightUnit unit;
    std::string_view names;
};

// Best first. Odd endings are what is left of a name in a Shapefile, which keeps ten characters.
constexpr auto known_fields = std::to_array<KnownFields>({
    {Kind::top, HeightUnit::automatic,
     "height buildingheight renderheight renderhei bldgheight bldgheigh bldheight measuredheight "
     "measuredhe hgt bldghgt heightagl estheight hoehe höhe hÖhe gebäudehöhe hauteur altura altezza "
     "hoogte 高度 建筑高度"},
    {Kind::top, HeightUnit::feet, "heightroof"},  // New York City's footprints.
    {Kind::top, HeightUnit::levels,
     "buildinglevels levels floors floor numfloors numberoffloors floorcount storeys stories "
     "numstoreys numstories storeysaboveground geschosse etagen etages 层数 楼层"},
    {Kind::base, HeightUnit::automatic,
     "minheight buildingminheight renderminheight rendermin minhgt baseheight baseheigh"},
    {Kind::base, HeightUnit::levels, "buildingminlevel minlevel minfloor"},
    {Kind::part_flag, HeightUnit::automatic, "buildingpart"},
    {Kind::category, HeightUnit::automatic, "kind type"},
});

// Not "in", which is also what a Shapefile leaves of "Height_in_m".
constexpr auto unit_endings = std::to_array<std::pair<std::string_view, HeightUnit>>({
    {"", HeightUnit::automatic},
    {"infeet", HeightUnit::feet},
    {"feet", HeightUnit::feet},
    {"ft", HeightUnit::feet},
    {"inmetres", HeightUnit::metres},
    {"inmeters", HeightUnit::metres},
    {"metres", HeightUnit::metres},
    {"meters", HeightUnit::metres},
    {"inm", HeightUnit::metres},
    {"m", HeightUnit::metres},
    {"incm", HeightUnit::centimetres},
    {"cm", HeightUnit::centimetres},
    {"inmm", HeightUnit::millimetres},
    {"mm", HeightUnit::millimetres},
    {"inches", HeightUnit::inches},
});

/// The unit that the last word of any name gives, as in "ROOF_FT".
HeightUnit unit_of_last_word(std::string_view name) {
    const std::string lowered = lower(name);
    std::vector<std::string_view> words = split(lowered, " _-:.()[]");
    std::erase(words, "");
    return unit_after("", words.empty() ? "" : words.back()).value_or(HeightUnit::automatic);
}

}  // namespace

std::string letters_of(std::string_view name) {
    std::string letters = lower(name);
    std::erase_if(letters, [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
    });
    return letters;
}

std::optional<HeightUnit> unit_after(std::string_view known, std::string_view letters) {
    if (!letters.starts_with(known)) {
        return std::nullopt;
    }
    const auto* const ending = std::ranges::find(unit_endings, letters.substr(known.size()),
                                                 [](const auto& pair) { return pair.first; });
    return ending == unit_endings.end() ? std::nullopt : std::optional(ending->second);
}

HeightUnit unit_named(const std::string& name) {
    return name.empty() ? HeightUnit::automatic
                        : static_cast<HeightUnit>(parse_choice(name, height_unit_names()));
}

const std::string& name_of(HeightUnit unit) {
    return height_unit_names()[static_cast<std::size_t>(unit)];
}

FieldMeaning meaning_of_field(std::string_view name) {
    const std::string letters = letters_of(name);
    int rank = 0;
    for (const KnownFields& fields : known_fields) {
        for (const std::string_view known : split(fields.names, " ")) {
            ++rank;
            const std::optional<HeightUnit> unit = unit_after(known, letters);
            if (unit == HeightUnit::automatic) {
                return {fields.kind, rank, fields.unit};
            }
            if (unit && fields.unit != HeightUnit::levels) {
                return {fields.kind, rank, *unit};
            }
        }
    }
    return {Kind::other, 0, unit_of_last_word(name)};
}

bool marks_part(const FieldMeaning& field, std::string_view value) {
    if (field.kind == Kind::part_flag) {
        constexpr auto denials =
            std::to_array<std::string_view>({"", "no", "n", "false", "f", "0", "null", "none", "na", "nan"});
        return std::ranges::find(denials, letters_of(value)) == denials.end();
    }
    return field.kind == Kind::category && letters_of(value) == "buildingpart";
}

}  // namespace sunfield
