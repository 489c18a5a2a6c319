#include "import/buildings/height_doubts.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "import/buildings/building_fields.h"
#include "import/buildings/height_fields.h"

namespace sunfield {
namespace {

/// Warns of field names that a Shapefile has made ambiguous. Where two names start alike, as building:levels
/// and building:levels:underground do, it keeps the first ten letters of one, and only numbers the other.
void warn_of_merged_names(FeatureSet& set, const std::vector<std::string>& fields, const Input& input) {
    const auto has_key = [&](std::string_view keys) {
        return std::ranges::find_if(fields, [&](const std::string& name) {
            return name.size() == shapefile_name_length && is_among(field_key(name), keys);
        });
    };
    const auto numbered = has_key("building1");
    const auto cut = has_key("buildingl buildingm buildingh");
    if (numbered != fields.end() && cut != fields.end() && (input.height_field + input.base_field).empty()) {
        set.warn(fmt::format(
            "a Shapefile has cut its fields' names, so {} may not be what it seems, and {} was not read. "
            "Name "
            "the field of heights or storeys with --height-field, or export the data as a GeoPackage.",
            in_quotes(*cut), in_quotes(*numbered)));
    }
}

/// Tells whether a height field's name breaks off before the place where a unit would stand.
bool may_have_lost_unit(const std::string& name) {
    return name.size() == shapefile_name_length &&
           (name.ends_with('_') ||
            is_among(field_key(name), "buildingh buildinghe bldgheigh measuredhe measuredh totalheig"));
}

/// Finds a field such as UNITS that names a unit of length other than the metre. Returns null if none does.
const AttributeTable::Entry* stated_unit(const FeatureSet& set, const AttributeTable& attributes) {
    std::vector<bool> holds_units;
    for (const std::string& name : attributes.names()) {
        holds_units.push_back(is_among(
            field_key(name),
            "unit units uom heightunit heightunits heightuni heightuom hgtunit hgtunits htunit htunits zunit "
            "zunits verticalunit verticalunits buildingheightunit measuredheightuom einheit"));
    }
    for (const Feature& feature : set.features) {
        for (const AttributeTable::Entry& entry : attributes.row(feature.building.row)) {
            if (holds_units[entry.name] &&
                is_among(
                    letters_of(attributes.value(entry)),
                    "ft feet foot usft ftus footus usfeet ussurveyfoot ussurveyfeet in inch inches cm "
                    "centimetres centimeters mm millimetres millimeters storeys stories floors levels")) {
                return &entry;
            }
        }
    }
    return nullptr;
}

/// Warns of a field that was read as metres only because nothing named its unit.
void warn_of_unit(FeatureSet& set, const AttributeTable& attributes, const std::string& field) {
    std::string doubt;
    if (const AttributeTable::Entry* unit = stated_unit(set, attributes)) {
        doubt = fmt::format("its field {} says {}", in_quotes(attributes.names()[unit->name]),
                            in_quotes(attributes.value(*unit)));
    } else if (set.plan_in_feet) {
        doubt = "its CRS is in feet";
    } else if (may_have_lost_unit(field) && !looks_like_osm(set, attributes)) {
        doubt = "a Shapefile cuts names to ten letters, so a unit may be lost";
    }
    if (!doubt.empty()) {
        set.warn(
            fmt::format("{}, but {} was read as metres. Say which is right with --height-unit ft or "
                        "--height-unit m.",
                        doubt, in_quotes(field)));
    }
}

}  // namespace

bool looks_like_osm(const FeatureSet& set, const AttributeTable& attributes) {
    const BuildingTagReader tags_of(attributes);
    return set.is_osm || std::ranges::any_of(set.features, [&](const Feature& feature) {
               const BuildingTags tags = tags_of(feature.building);
               return tags.has_osm_id() || tags.is(BuildingTag::use, "yes house apartments residential") ||
                      tags.is(BuildingTag::part, "yes");
           });
}

void warn_of_doubtful_fields(FeatureSet& set, const AttributeTable& attributes, const Input& input,
                             const std::vector<std::string>& fields, std::span<const HeightFieldUse> uses) {
    warn_of_merged_names(set, fields, input);
    for (const HeightFieldUse& use : uses) {
        if (input.height_unit.empty() && meaning_of_field(use.field).unit == HeightUnit::automatic) {
            warn_of_unit(set, attributes, use.field);
        }
        if (is_among(field_key(use.field), "buildingl buildingle") &&
            lower(use.field) != lower(input.height_field) && !looks_like_osm(set, attributes)) {
            set.warn(fmt::format(
                "{} was read as a number of storeys, since a Shapefile cuts building:levels to that name. It "
                "may be a length or a lot instead. Name the field of heights or storeys with --height-field.",
                in_quotes(use.field)));
        }
    }
}

}  // namespace sunfield
