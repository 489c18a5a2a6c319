#pragma once

#include "geo/box_tree.h"
#include "growth/scenario.h"
#include "growth/street_network.h"

namespace sunfield {

/// A real house with all that is built on to it, or a row of them, as it stands to its street. In its
/// footprints, x runs along the street from its left end, and y away from the street from its front.
struct HouseForm {
    std::vector<NewBuilding> members{};
    glm::dvec2 size_m{0};
    double setback_m = 5;  ///< The distance from the pavement to its front.
    double gap_m = 6;      ///< The distance to its nearest neighbour.
    glm::dvec2 place{0};
    glm::dvec2 facing{0, 1};
    int year = 0;
    std::optional<NewBuilding> outbuilding{};  ///< A garage or a shed beside it, with a corner at the origin.
};

/// The forms of a town's homes, which new ones take after.
class HouseForms {
public:
    HouseForms(const Site& site, const StreetNetwork& network, double storey_m);

    /// Returns the forms that stand nearest to a place, nearest first. There is always one.
    [[nodiscard]] std::vector<const HouseForm*> nearest(glm::dvec2 place, std::size_t count) const;

private:
    std::vector<HouseForm> forms_;
    BoxTree tree_;
};

/// Returns a form of one plain building.
[[nodiscard]] HouseForm plain_form(glm::dvec2 size_m, int storeys, double storey_m);

}  // namespace sunfield
