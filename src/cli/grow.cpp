#include <nlohmann/json.hpp>

#include <array>

#include "cli/command.h"
#include "cli/json.h"

namespace sunfield::cli {
namespace {

constexpr auto growth_flags = std::to_array<Shorthand>({
    {"--from", "YEAR", "growth.from",
     "First year. Buildings of later years are left out, which makes a hindcast"},
    {"--to", "YEAR", "growth.to", "Last year"},
    {"--land", "HECTARES", "growth.land",
     "Demand for new plots and streets over the whole period; by default the past trend"},
    {"--floor-area", "M2", "growth.floor_area", "Demand for added floor area, in place of --land"},
    {"--sprawl", "SHARE", "growth.sprawl",
     "From 0, which fills gaps and edges first, to 1, which leaps into open country"},
    {"--max-height", "METRES", "growth.max_height", "Height to build and rebuild to, outside the zones"},
    {"--rebuilding", "SHARE", "growth.rebuilding",
     "Share of the added floor that comes from rebuilding, where heights allow it"},
    {"--seed", "N", "growth.seed", "Deal another future"},
});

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

void run(const Arguments& arguments, Terminal& terminal) {
    std::vector<std::string> outputs = arguments.all("--output");
    const GrowthResult result = open_project(arguments, terminal, growth_flags)
                                    .grow({{outputs.begin(), outputs.end()}, arguments.one("--page")});
    if (arguments.has("--json")) {
        Json scenarios = Json::array();
        for (const ScenarioFigures& scenario : result.scenarios) {
            scenarios.push_back(json_of(scenario));
        }
        terminal.result(json_text({{"headlines", result.headlines}, {"scenarios", scenarios}}));
    } else {
        for (const std::string& headline : result.headlines) {
            terminal.result(printable(headline) + "\n");
        }
    }
    if (arguments.has("--page")) {
        outputs.push_back(arguments.one("--page"));
    }
    for (const std::string& output : outputs) {
        terminal.note("Wrote " + output);
    }
}

}  // namespace

Command grow_command() {
    std::vector<Option> own{{"-o,--output", "FILE",
                             "Buildings (.gpkg, .geojson), a map of chances (.tif), figures by year (.csv), "
                             "a report (.pdf, .html), a picture "
                             "(.png, .jpg) or a film (.mp4, .webm, .gif)",
                             Option::Use::repeated},
                            {"--page", "FILE", "A web page of the grown town, with a slider for the year"},
                            {"--json", "", "Print the figures as JSON"}};
    for (const Shorthand& flag : growth_flags) {
        own.push_back({flag.flag, flag.value, flag.help});
    }
    std::vector<Option> options = with_project_options(own, true);
    std::erase_if(options, [](const Option& option) { return option.names == "--year"; });
    options.front().help =
        "A site file, footprints, elevations, or boundary=, protected=, zones=, roads= or landuse=FILE";
    return {"grow", "Invent streets and buildings for a demand: a scenario, not a forecast",
            "  sunfield grow town.osm.pbf --from 2026 --to 2060 --land 40 -o future.gpkg -o chance.tif -o "
            "growth.mp4\n"
            "  sunfield grow town.osm.pbf --from 2026 --to 2060 --floor-area 200000 --option "
            "Belt=protected=belt.gpkg \\\n"
            "      --option Taller=growth.max_height=15 -o scenarios.pdf\n"
            "  sunfield grow landuse=use_2000.tif landuse=use_2020.tif --from 2020 --to 2040 -o chance.tif",
            options, run};
}

}  // namespace sunfield::cli
