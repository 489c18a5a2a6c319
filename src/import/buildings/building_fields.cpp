#include "import/buildings/building_fields.h"

#include <algorithm>

#include "core/text.h"
#include "import/buildings/height_fields.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

using enum BuildingTag;

// Names with odd endings are what a Shapefile leaves of longer ones, since it keeps ten characters.
constexpr auto tag_names = std::to_array<std::pair<BuildingTag, std::string_view>>({
    {use, "building"},
    {part, "buildingpart buildingp"},
    {storeys_below_ground, "buildinglevelsunderground numfloorsunderground"},
    {location, "location"},
    {layer, "layer"},
    {level, "level"},
    {is_underground, "isunderground isundergr isundergro"},
    {underground, "underground undergroun"},
    {wall_color, "buildingcolour buildingcolor buildingc facadecolor facadecolour facadecol colour color"},
    {wall_material,
     "buildingmaterial buildingm facadematerial facademat buildingfacadematerial wallmaterial material"},
    {roof_color, "roofcolour roofcolor roofcolou"},
    {roof_material, "roofmaterial roofmater roofmateri"},
    {roof_shape, "roofshape buildingroofshape"},
    {roof_angle, "roofangle roofpitch"},
    {roof_direction, "roofdirection roofdirec roofdirect"},
    {roof_orientation, "rooforientation rooforien rooforient"},
    {other_feature,
     "landuse landcover leisure natural amenity highway waterway water barrier manmade boundary place "
     "railway "
     "aeroway publictransport publictra tourism power indoor"},
    {osm_id, "osmid osmwayid fullid"},
    {any_id, "id"},
    {overture_class, "class"},
    {overture_subtype, "subtype"},
    {has_parts, "hasparts"},
    {parent_id, "buildingid buildingi"},
    {geofabrik_class, "fclass"},
    {geofabrik_type, "type"},
});

BuildingTag tag_named(const std::string& name) {
    const std::string key = field_key(name);
    const auto* const known =
        std::ranges::find_if(tag_names, [&](const auto& row) { return is_among(key, row.second); });
    if (known != tag_names.end()) {
        return name == "@id" ? osm_id : known->first;
    }
    const FieldMeaning meaning = meaning_of_field(name);
    const bool counts_storeys = meaning.unit == HeightUnit::levels;
    if (meaning.kind == FieldMeaning::Kind::top) {
        return counts_storeys ? storeys : height;
    }
    if (meaning.kind == FieldMeaning::Kind::roof) {
        return counts_storeys ? roof_levels : roof_height;
    }
    return other;
}

}  // namespace

bool BuildingTags::is(BuildingTag tag, std::string_view words) const {
    return has(tag) && is_among(letters_of((*this)[tag]), words);
}

bool BuildingTags::is_from_overture() const {
    return has(has_parts) || has(is_underground) || has(overture_subtype);
}

bool BuildingTags::has_osm_id() const {
    return has(osm_id) || (*this)[any_id].starts_with("way/") || (*this)[any_id].starts_with("relation/");
}

bool BuildingTags::is_mapped_building() const {
    return (has(use) && !is(use, "no false")) || is_part() || has(has_parts);
}

bool BuildingTags::is_part() const {
    // Overture keeps its parts in a table of their own, in which each names its building.
    return is_affirmative((*this)[part]) || (has(parent_id) && has(is_underground) && !has(has_parts));
}

bool BuildingTags::is_canopy() const {
    constexpr std::string_view roofs = "roof carport canopy";
    if (is_affirmative((*this)[part]) && !is(part, "yes true 1")) {
        return is(part, roofs);
    }
    if (has(use)) {
        return is(use, roofs);
    }
    // Elsewhere a class or a type of "roof" often marks the traced roof of an ordinary building.
    return (is_from_overture() && is(overture_class, roofs)) ||
           (is(geofabrik_class, "building") && is(geofabrik_type, roofs));
}

bool BuildingTags::has_no_storeys() const {
    return has(storeys) && parse_decimal((*this)[storeys]) == 0;
}

BuildingTagReader::BuildingTagReader(const AttributeTable& attributes)
    : attributes_(attributes), meanings_(attributes.names().size()) {
    std::ranges::transform(attributes.names(), meanings_.begin(), tag_named);
}

BuildingTagReader::BuildingTagReader(const AttributeTable& attributes, const FeatureSet& set)
    : BuildingTagReader(attributes) {
    // A table that cannot hold blanks has a number in every row, and several of them are zero.
    std::size_t zeros = 0;
    const bool has_no_blanks = std::ranges::all_of(set.features, [&](const Feature& feature) {
        const BuildingTags tags = (*this)(feature.building);
        zeros += tags.has_no_storeys() ? 1 : 0;
        return tags.has(storeys);
    });
    zero_is_unknown_ = !set.is_osm && has_no_blanks && zeros >= 3;
}

BuildingTags BuildingTagReader::operator()(const Building& building) const {
    BuildingTags tags;
    for (const AttributeTable::Entry& entry : attributes_.row(building.row)) {
        const BuildingTag tag = meanings_[entry.name];
        if (tag == other || tags.has(tag)) {
            continue;
        }
        const std::string_view value = trim(attributes_.value(entry));
        const bool zero_is_blank =
            tag == height || tag == roof_height || (tag == storeys && zero_is_unknown_);
        if (!is_placeholder(value) && !(zero_is_blank && parse_decimal(value) == 0)) {
            tags.values_.at(static_cast<std::size_t>(tag)) = value;
        }
    }
    return tags;
}

}  // namespace sunfield
