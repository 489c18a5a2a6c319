#pragma once

#include "core/noise.h"
#include "core/random.h"
#include "growth/street_network.h"

namespace sunfield {

/// A patch of new cells, with the measures that its streets and plots take from the town around it.
struct Quarter {
    Grid<std::uint8_t> land;  ///< 1 where the patch is, on a grid that is much finer than its cells.
    glm::dvec2 middle{0};
    double street_width_m = 6;
    double plot_depth_m = 30;
    double garden_m = 12;  ///< The depth of the garden behind a house.
    double bend_deg = 10;  ///< How far its streets wind.

    [[nodiscard]] bool holds(glm::dvec2 place) const {
        const glm::ivec2 cell = land.cell_at(place);
        return land.holds(cell) && land[cell] != 0;
    }
};

/// Plans streets that branch from the network until they serve the quarter, and closes blocks between them.
/// `winding` is the same for the whole town, so that neighbouring streets bend alike.
void plan_streets(const Quarter& quarter, const Noise& winding, Random& random, StreetNetwork& network);

/// Plans the cheapest road from the network to a place, and tells whether there is one within `reach_m`.
bool plan_link(glm::dvec2 place, double reach_m, double width_m, StreetNetwork& network);

}  // namespace sunfield
