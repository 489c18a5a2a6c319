#include "import/buildings/height_fields.h"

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

// The known field names, in order of preference. Odd endings are what is left of a name in a Shapefile, which
// keeps ten characters. Truncated names that could also come from another field, such as building_length,
// come last.
constexpr auto known_fields = std::to_array<KnownFields>({
    {Kind::top, HeightUnit::automatic,
     "height buildingheight renderheight renderhei bldgheight bldgheigh bldheight "
     "measuredheight measuredhe measuredh hgt bldghgt bldhgt bldght buildinght buildinghgt heightagl "
     "heightag "
     "heightaboveground totalheight totalheig relhmax estheight hoehe höhe hÖhe gebäudehöhe gebaeudehoehe "
     "gebhoehe hauteur altura altezza hoogte высота Высота 高度 建筑高度 高さ buildinghe buildingh"},
    {Kind::top, HeightUnit::feet, "heightroof heightroo"},  // New York City's footprints.
    {Kind::top, HeightUnit::levels,
     "buildinglevelsaboveground buildinglevels levels floorsaboveground floorsag floors "
     "floor numfloors numfloor numberoffloorsaboveground numberoffloors nooffloors nofloors nfloors "
     "floorcount floorcoun buildingfloors numlevels numberoflevels storeysaboveground storeysabo storeysag "
     "storeys stories storey numstoreys numstorey numstories numstorie numberofstoreys numberofstories "
     "nostoreys geschosse anzahlgeschosse etagen etages nbetages nombredetages pisos plantas pavimentos "
     "bouwlagen этажность Этажность 层数 楼层 階数 地上階数 buildingle buildingl"},
    {Kind::base, HeightUnit::automatic,
     "minheight buildingminheight renderminheight rendermin minhgt baseheight baseheigh"},
    {Kind::base, HeightUnit::levels, "buildingminlevel minlevel minfloor buildingm"},
    {Kind::roof, HeightUnit::automatic, "roofheight roofheigh buildingroofheight"},
    {Kind::roof, HeightUnit::levels, "rooflevels rooflevel buildingrooflevels"},
    {Kind::category, HeightUnit::automatic, "kind type"},
});

// The unit suffixes omit "in", because that is also what a Shapefile leaves of "Height_in_m".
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

/// Returns the unit that the last word of a name gives, as in "ROOF_FT", or `automatic` if it gives none.
HeightUnit unit_of_last_word(std::string_view name) {
    const std::string lowered = lower(name);
    std::vector<std::string_view> words = split(lowered, " _-:.()[]");
    std::erase(words, "");
    return unit_after("", words.empty() ? "" : words.back()).value_or(HeightUnit::automatic);
}

}  // namespace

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
    const std::string letters = field_key(name);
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
    return field.kind == Kind::category && letters_of(value) == "buildingpart";
}

}  // namespace sunfield
