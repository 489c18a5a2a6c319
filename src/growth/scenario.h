#pragma once

#include <memory>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/growth.h"

namespace sunfield {

/// A building that a scenario invents.
struct NewBuilding {
    Footprint footprint;
    double height_m = 0;
    int storeys = 1;
    /// The real building whose form and height it has, or nothing if zoning gave it its height.
    std::optional<std::size_t> model{};
    std::optional<std::size_t> replaces{};
    int year = 0;

    [[nodiscard]] double floor_area_m2() const { return area(footprint) * storeys; }
};

struct NewStreet {
    /// An assumed street stands for a real one that no input maps.
    enum class Origin : std::uint8_t { grown, planned, assumed };

    std::vector<glm::dvec2> line;
    double width_m = 6;
    int year = 0;
    Origin origin = Origin::grown;
};

struct NewPlot {
    Ring outline;
    int year = 0;
};

/// The chance, from 0 to 1, that each cell is built on by the end of a scenario.
struct ChanceMap {
    Grid<float> cells;    ///< The cells of the automaton. Those that are built on at the start have gaps.
    Grid<float> written;  ///< What a GeoTIFF holds.
};

/// One future of a town.
struct GrowthScenario {
    ScenarioFigures figures;
    std::shared_ptr<const Site> start;  ///< The site as it is in the first year.
    GrowthSettings settings;
    double storey_m = 3;
    std::vector<NewBuilding> buildings{};
    std::vector<NewStreet> streets{};
    std::vector<NewPlot> plots{};
    ChanceMap chances{};
    std::vector<std::string> basis{};   ///< Sentences that say what it rests on, and what was assumed.
    std::vector<std::string> doubts{};  ///< Warnings about its inputs, each of which starts in lower case.
    std::string
        spread{};  ///< Where scenarios are compared, a sentence on how its figures vary with the seed.
};

/// Returns the storeys that a building states, or else those that its height has room for.
[[nodiscard]] inline int storeys_of(const Building& building, double storey_m) {
    return building.appearance.storeys > 0 && !building.is_part
               ? building.appearance.storeys
               : std::max(static_cast<int>(std::lround((building.top_m - building.base_m) / storey_m)), 1);
}

}  // namespace sunfield
