#include "site/building_history.h"

#include <algorithm>
#include <utility>

namespace sunfield {

void turn_back(std::vector<Building>& buildings, int year, bool only_real) {
    for (Building& building : buildings) {
        if (only_real && building.is_invented) {
            continue;
        }
        if (building.years.from > year) {
            building.footprint.clear();
        }
        building.years.until = building.years.until > year ? Years::never : building.years.until;
    }
}

void set_former_aside(Site& site) {
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        if (Building& building = site.buildings[i]; building.years.has_end() && !building.footprint.empty()) {
            site.former_footprints[i] = std::exchange(building.footprint, {});
        }
    }
}

std::vector<Building> buildings_of_all_years(const Site& site) {
    std::vector<Building> buildings = site.buildings;
    for (const auto& [index, footprint] : site.former_footprints) {
        buildings[index].footprint = footprint;
    }
    return buildings;
}

Years years_of_change(const std::vector<Building>& buildings) {
    Box<glm::dvec1> dates;
    std::size_t drawn = 0;
    std::size_t dated = 0;
    bool is_scenario = false;
    for (const Building& building : buildings) {
        if (building.footprint.empty()) {
            continue;
        }
        const Years years = building.years;
        ++drawn;
        dated += years.is_dated() ? 1 : 0;
        is_scenario = is_scenario || building.is_invented;
        // A scenario starts with the year before its first building.
        if (years.from != 0) {
            dates.add({glm::dvec1(years.from - (building.is_invented ? 1 : 0)), glm::dvec1(years.from)});
        }
        if (years.has_end()) {
            dates.add({glm::dvec1(years.until - 1), glm::dvec1(years.until)});
        }
    }
    if (dates.empty() || dates.size().x == 0 || (!is_scenario && 3 * dated < drawn)) {
        return {};
    }
    return {static_cast<std::int16_t>(dates.min.x), static_cast<std::int16_t>(dates.max.x)};
}

}  // namespace sunfield
