#include "cli/command.h"
#include "json/json.h"

namespace sunfield::cli {
namespace {

void run(const Arguments& arguments, Terminal& terminal) {
    std::vector<std::string> outputs = arguments.all("--output");
    const GrowthResult result = open_project(arguments, terminal, "grow")
                                    .grow({{outputs.begin(), outputs.end()}, arguments.one("--page")});
    if (arguments.has("--json")) {
        terminal.result(growth_json(result));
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
    for (const Flag& flag : growth_flags()) {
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
