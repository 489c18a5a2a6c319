#include "site/site.h"

#include <algorithm>

namespace sunfield {

std::vector<PlacedLabel> place_labels(const Site& site) {
    std::vector<Label> labels = site.labels;
    std::ranges::stable_sort(labels, std::greater(),
                             [&](const Label& label) { return site.buildings[label.building].top_m; });
    std::vector<PlacedLabel> placed;
    for (const Label& label : labels) {
        const Building& building = site.buildings[label.building];
        const GroundContact contact = building.contact(0);
        placed.push_back({{interior_point({building.footprint.front()}),
                           contact.ground_m - contact.drop_m + contact.top_m},
                          label.text});
    }
    return placed;
}

}  // namespace sunfield
