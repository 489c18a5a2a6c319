#include "import/buildings/building_types.h"

#include <algorithm>

#include "core/text.h"
#include "import/buildings/building_fields.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

using enum BuildingType;

constexpr auto type_names = std::to_array<std::pair<BuildingType, std::string_view>>({
    {house, "house detached semidetachedhouse semi terrace bungalow cabin farm villa chalet"},
    {flats, "apartments dormitory hotel"},
    {commercial, "commercial office retail"},
    {civic,
     "civic public government school university college hospital kindergarten museum theatre library "
     "trainstation transportation townhall palace castle"},
    {hall,
     "industrial warehouse factory manufacture hangar barn farmauxiliary stable cowshed sportshall "
     "supermarket stadium parking greenhouse bicycleparking carwash fuel signalbox carrepair"},
    {garage, "garage garages"},
    {shed, "shed hut kiosk service outbuilding allotmenthouse toilets container transformertower"},
    {worship, "church cathedral chapel mosque synagogue temple shrine religious placeofworship belltower"},
    {structure,
     "storagetank silo wall bridge chimney breakwater pier groyne watertower mast grandstand lighthouse"},
});

BuildingType type_of(const BuildingTags& tags) {
    using enum BuildingTag;
    if (tags.is_canopy()) {
        return structure;
    }
    for (const BuildingTag tag : {use, part, other_feature, overture_class, geofabrik_type}) {
        const std::string word = letters_of(tags[tag]);
        const auto* const found = std::ranges::find_if(
            type_names, [&](const auto& row) { return !word.empty() && is_among(word, row.second); });
        if (found != type_names.end()) {
            return found->first;
        }
    }
    return unknown;
}

}  // namespace

void read_building_types(Site& site) {
    const BuildingTagReader tags_of(site.attributes);
    std::vector<BuildingType> of_outlines(site.buildings.size(), unknown);
    for (Building& building : site.buildings) {
        building.type = type_of(tags_of(building));
        if (!building.is_part && of_outlines[building.group_id] == unknown) {
            of_outlines[building.group_id] = building.type;
        }
    }
    for (Building& building : site.buildings) {
        building.type =
            building.is_part && building.type == unknown ? of_outlines[building.group_id] : building.type;
    }
}

}  // namespace sunfield
