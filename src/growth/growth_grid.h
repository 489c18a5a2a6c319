#pragma once

#include "growth/street_network.h"

namespace sunfield {

/// The cells on which the automaton works.
struct GrowthGrid {
    static constexpr std::int16_t long_ago = 1;  ///< The year of a cell whose buildings have no date.

    /// The year in which each cell was first built on, as in a LandUseRecord. It holds later years too, which
    /// only a hindcast's score may look at.
    Grid<std::int16_t> first_built;
    Grid<float> open_share;   ///< The share of each cell that has room for new building.
    Grid<float> suitability;  ///< The share whose land may be built on, lowered by the slope.
    /// A factor for the streets nearby and the buildings in the way, which a hindcast may not know.
    Grid<float> access;
    Grid<float> road_pull;  ///< How near a planned road is, from 0 to 1.
    Grid<std::int16_t> road_year;
    std::vector<int> dates;  ///< The years that occur in `first_built`, in rising order.
    Box2 recorded;           ///< The part of the grid in which the data would show new building.

    [[nodiscard]] bool is_built(glm::ivec2 cell, int year) const {
        return first_built[cell] > 0 && first_built[cell] <= year;
    }

    [[nodiscard]] double cell_m2() const { return first_built.cell_m * first_built.cell_m; }

    /// Returns the last of the dates that is not after a year, or 0 if there is none.
    [[nodiscard]] int date_until(int year) const;

    /// Returns the cells that were first built on after one year, and by another.
    [[nodiscard]] std::vector<glm::ivec2> built_between(int after, int by) const;
};

/// Returns the box in which a town may grow. `start` holds only the buildings of the first year. Throws
/// InputError if it is too large or empty.
[[nodiscard]] Box2 growth_extent(const Site& start, double demand_m2);

/// Makes the grid from the land use if the site has no buildings, and else from `buildings`, which are those
/// of all years. The distance to the network's streets counts only if `knows_streets`.
[[nodiscard]] GrowthGrid make_growth_grid(const Site& start, const std::vector<Building>& buildings,
                                          const Box2& extent, const StreetNetwork& network,
                                          bool knows_streets, const GrowthSettings& settings);

}  // namespace sunfield
