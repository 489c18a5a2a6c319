#include "import/buildings/above_ground.h"

#include <algorithm>

#include "core/text.h"
#include "import/buildings/building_fields.h"
#include "import/buildings/roof_tags.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

using enum BuildingTag;

bool is_buried(const BuildingTags& tags, bool states_height) {
    if (tags.is(location, "underground") || tags.is(use, "underground") ||
        is_affirmative(tags[is_underground]) || tags.is(underground, "yes true")) {
        return true;
    }
    // The other signs are weak, and a survey's "level" may well be an elevation below the sea.
    if (states_height || !tags.is_mapped_building() || tags.has(is_underground)) {
        return false;
    }
    const double stacking = parse_decimal(tags[layer]).value_or(0);
    const bool is_all_basement = tags.has_no_storeys() && !tags.is_canopy() && !has_raised_roof(tags);
    return is_all_basement || tags[level].starts_with('-') || stacking < -1 ||
           (stacking < 0 && is_affirmative(tags[storeys_below_ground]));
}

/// Tells whether a feature is not a building. In an export of OpenStreetMap, parks and car parks lie among
/// the buildings, and differ only in lacking the building tag.
bool is_something_else(const BuildingTags& tags, bool states_height, bool others_are_tagged) {
    if (tags.is_part()) {
        return false;
    }
    return tags.is(use, "no false") || (others_are_tagged && !tags.has(use) &&
                                        (tags.has_osm_id() || (tags.has(other_feature) && !states_height)));
}

/// Tells whether a feature has truncated JSON in a field. Such JSON is kept as text, and the building tag may
/// have been in the part that is lost.
bool has_cut_tags(const Building& building, const AttributeTable& attributes) {
    return std::ranges::any_of(attributes.row(building.row), [&](const AttributeTable::Entry& entry) {
        const std::string_view value = attributes.value(entry);
        return value.starts_with('{') && !value.ends_with('}');
    });
}

}  // namespace

void keep_buildings_above_ground(FeatureSet& set, const AttributeTable& attributes,
                                 const std::string& height_field) {
    const BuildingTagReader tags_of(attributes, set);
    // Other tables have a column "building" too, which holds names or numbers.
    const bool has_building_tags = std::ranges::any_of(set.features, [&](const Feature& feature) {
        const BuildingTags tags = tags_of(feature.building);
        return tags.is(use, "yes house apartments residential") || (tags.has(use) && tags.has_osm_id());
    });
    Tally buried;
    Tally others;
    std::erase_if(set.features, [&](const Feature& feature) {
        const BuildingTags tags = tags_of(feature.building);
        const bool states_height =
            tags.has(height) || is_affirmative(tags[storeys]) ||
            (!height_field.empty() && is_affirmative(attributes.find(feature.building.row, height_field)));
        const bool needs_tag = has_building_tags && !has_cut_tags(feature.building, attributes);
        Tally* const reason = is_something_else(tags, states_height, needs_tag) ? &others
                              : is_buried(tags, states_height)                  ? &buried
                                                                                : nullptr;
        if (reason != nullptr) {
            reason->add(feature.number);
        }
        return reason != nullptr;
    });
    // An extract is expected to hold more than what is drawn, but a file of buildings is not.
    if (!set.is_osm) {
        set.warn(buried, "left out: tagged as underground");
        set.warn(others, "left out: tagged as something other than a building");
    }
}

}  // namespace sunfield
