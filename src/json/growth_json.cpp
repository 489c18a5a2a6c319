#include <nlohmann/json.hpp>

#include "json/json.h"

namespace sunfield {
namespace {

Json json_of(const ScenarioFigures& scenario) {
    Json years = Json::array();
    for (const GrowthYear& year : scenario.years) {
        years.push_back({{"year", year.year}, {"land_ha", year.land_ha}});
        if (scenario.has_buildings) {
            years.back().update({{"floor_area_m2", year.floor_area_m2},
                                 {"invented_buildings", year.buildings},
                                 {"rebuilt", year.rebuilt},
                                 {"streets_m", year.streets_m},
                                 {"density", year.density}});
        }
    }
    Json hindcast;
    if (const std::optional<Hindcast>& past = scenario.hindcast) {
        hindcast = {{"from", past->from},           {"to", past->to},        {"cell_m", past->cell_m},
                    {"new_cells", past->new_cells}, {"model", past->model},  {"random", past->random},
                    {"nearest", past->nearest},     {"recent", past->recent}};
    }
    return {{"name", scenario.name},
            {"demand", scenario.demand},
            {"is_met", scenario.shortfall.empty()},
            {"shortfall", scenario.shortfall},
            {"hindcast", hindcast},
            {"years", years}};
}

}  // namespace

std::string growth_json(const GrowthResult& result) {
    Json scenarios = Json::array();
    for (const ScenarioFigures& scenario : result.scenarios) {
        scenarios.push_back(json_of(scenario));
    }
    return json_text({{"headlines", result.headlines}, {"scenarios", scenarios}});
}

}  // namespace sunfield
