#include "growth/scenario_text.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"

namespace sunfield {

std::string hectares(double area_m2) {
    return area_m2 < 1e6 ? fmt::format("{:.1f} ha", area_m2 / 1e4)
                         : grouped(std::lround(area_m2 / 1e4)) + " ha";
}

std::string square_metres(double area_m2) {
    return grouped(std::lround(area_m2)) + " m²";
}

std::vector<std::string> headlines_of(const ScenarioFigures& figures) {
    const GrowthYear& first = figures.years.front();
    const GrowthYear& last = figures.years.back();
    std::vector<std::string> lines{
        fmt::format("{}: {} to {}, for a demand of {}.", no_forecast, first.year, last.year, figures.demand)};
    if (figures.has_buildings) {
        lines.push_back(fmt::format(
            "It invents {} and {:.1f} km of streets, takes {} of land, and adds {} of floor.{}",
            counted(last.buildings, "building"), last.streets_m / 1000, hectares(1e4 * last.land_ha),
            square_metres(last.floor_area_m2),
            last.rebuilt == 0
                ? ""
                : fmt::format(" Of the buildings, {} replace lower ones.", grouped(last.rebuilt))));
    }
    if (!figures.shortfall.empty()) {
        lines.push_back("The demand is not met. " + figures.shortfall);
    }
    return lines;
}

std::string describe_hindcast(const std::optional<Hindcast>& past) {
    if (!past) {
        return "There is no hindcast, since the data has too few dates.";
    }
    return fmt::format(
        "Hindcast of {} to {} ({} of {:.0f} m): the figure of merit is {:.3f}, against {:.3f} for chance, "
        "{:.3f} for the nearest cells and {:.3f} for those by recent building.",
        past->from, past->to, counted(past->new_cells, "new cell"), past->cell_m, past->model, past->random,
        past->nearest, past->recent);
}

}  // namespace sunfield
