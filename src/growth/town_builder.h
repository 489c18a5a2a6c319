#pragma once

#include "growth/automaton.h"
#include "growth/lay_plots.h"
#include "sunfield/observer.h"

namespace sunfield {

/// What new land is to provide: an area of plots and streets, or else one of floors.
struct Demand {
    double area_m2 = 0;
    bool is_floor = false;
};

/// Turns the automaton's patches into streets, plots and buildings, and gives each the year in which the
/// demand has come that far.
class TownBuilder {
public:
    /// Everything that it is given must outlive it.
    TownBuilder(const GrowthGrid& grid, const ZoningMap& zoning, StreetNetwork& network,
                GrowthScenario& scenario);

    /// Builds until the demand is met or no land is left, and returns how much of it was met.
    double build(Automaton automaton, Demand demand, Observer& observer);

private:
    /// A street that is to be built on to a distance along it.
    using Extensions = std::vector<Junction>;

    [[nodiscard]] int year_at(double met_m2) const;
    void open_planned_roads(int year);
    [[nodiscard]] Quarter quarter_of(std::span<const glm::ivec2> patch) const;
    void take_measures(std::span<const HouseForm* const> models, Quarter& quarter) const;
    void require(Junction junction, Extensions& extensions) const;
    [[nodiscard]] double land_m2(const Extensions& extensions) const;
    void extend(const Extensions& extensions, int year);

    /// Returns false once the demand is met.
    bool build_quarter(std::span<const glm::ivec2> patch, Automaton& automaton);
    void close_blocks(std::size_t first_road);

    const GrowthGrid& grid_;
    const ZoningMap& zoning_;
    StreetNetwork& network_;
    GrowthScenario& scenario_;
    HouseForms forms_;
    Noise winding_;
    Random random_;
    Demand demand_;
    double met_m2_ = 0;
    std::size_t open_roads_ = 0;
    std::vector<const PlannedRoad*> planned_;    ///< The planned roads, in the order in which they open.
    std::map<std::size_t, std::size_t> latest_;  ///< For each street, its last piece in the scenario.
};

/// Returns the land that a street takes, with its pavements.
[[nodiscard]] double land_of(const NewStreet& street);

}  // namespace sunfield
