#pragma once

#include "growth/house_forms.h"
#include "growth/quarter.h"
#include "growth/zoning_map.h"

namespace sunfield {

/// A plot with its buildings, which is planned but may yet stay unbuilt.
struct PlannedPlot {
    Junction frontage;  ///< Its street, and how far along that it ends.
    std::size_t obstacle = 0;
    std::vector<NewBuilding> buildings{};
    Ring outline{};
};

/// Lines the streets of a quarter with plots, in the order in which they are to be built. `models` are the
/// forms around the quarter.
[[nodiscard]] std::vector<PlannedPlot> lay_plots(const Quarter& quarter,
                                                 std::span<const HouseForm* const> models,
                                                 const HouseForms& forms, const ZoningMap& zoning,
                                                 Random& random, StreetNetwork& network);

}  // namespace sunfield
