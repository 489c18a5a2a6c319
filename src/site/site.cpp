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
        const Seat seat = building.seat(0);
        placed.push_back(
            {{interior_point({building.footprint.front()}), seat.ground_m - seat.drop_m + seat.top_m},
             label.text});
    }
    return placed;
}

}  // namespace sunfield
