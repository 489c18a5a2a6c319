#include "scene/scene_bundle.h"

#include <algorithm>

namespace sunfield {

BuildingKey BundledSite::key_of(std::size_t building) const {
    const auto next = std::lower_bound(proposed.begin(), proposed.end(), building);
    const auto index = static_cast<BuildingKey>(building);
    return next != proposed.end() && *next == building
               ? proposed_key + index
               : index - static_cast<BuildingKey>(next - proposed.begin());
}

std::optional<std::size_t> BundledSite::index_of(BuildingKey key) const {
    std::size_t index = key % proposed_key;
    for (const std::uint32_t other : proposed) {
        index += key < proposed_key && other <= index ? 1 : 0;
    }
    return index < scene->buildings.size() && key_of(index) == key ? std::optional(index) : std::nullopt;
}

}  // namespace sunfield
