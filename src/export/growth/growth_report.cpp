#include "export/growth/growth_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "export/growth/growth_drawings.h"
#include "export/report/compose_report.h"
#include "export/report/for_readers.h"
#include "growth/scenario_text.h"

namespace sunfield {
namespace {

using Style = TextBlock::Style;

TableCell number(std::string text) {
    return {std::move(text), true};
}

TableBlock comparison_of(std::span<const GrowthScenario> scenarios) {
    TableBlock table{{{"Scenario"},
                      {"Demand"},
                      number("Land taken"),
                      number("Floor added"),
                      number("Invented buildings"),
                      number("Of them rebuilt"),
                      number("New streets"),
                      number("Density")}};
    const std::size_t columns = scenarios.front().figures.has_buildings ? table.headings.size() : 3;
    table.headings.resize(columns);
    for (const GrowthScenario& scenario : scenarios) {
        const ScenarioFigures& figures = scenario.figures;
        const GrowthYear& last = figures.years.back();
        table.rows.push_back(
            {{figures.name, false, true},
             {figures.demand + (figures.shortfall.empty() ? "" : " (not met)")},
             number(hectares(1e4 * last.land_ha)),
             number(square_metres(last.floor_area_m2)),
             number(grouped(last.buildings)),
             number(grouped(last.rebuilt)),
             number(fmt::format("{:.1f} km", last.streets_m / 1000)),
             number(fmt::format("{:.3f} to {:.3f}", figures.years.front().density, last.density))});
        table.rows.back().resize(columns);
    }
    return table;
}

TableBlock controls_of(std::span<const GrowthScenario> scenarios) {
    TableBlock table{{{"Scenario"},
                      number("Sprawl"),
                      number("Rebuilding"),
                      number("Height outside zones"),
                      number("Zones"),
                      number("Protected"),
                      number("Planned roads"),
                      number("Steepest"),
                      number("Seed")}};
    for (const GrowthScenario& scenario : scenarios) {
        const GrowthSettings& settings = scenario.settings;
        const GrowthInputs& inputs = scenario.start->study_inputs.growth;
        table.rows.push_back(
            {{scenario.figures.name, false, true},
             number(fmt::format("{:g}", settings.sprawl)),
             number(settings.max_height_m || !inputs.zones.empty()
                        ? fmt::format("{:.0f}%", 100 * settings.rebuilding)
                        : "none"),
             number(settings.max_height_m ? fmt::format("{:g} m", *settings.max_height_m) : "as around"),
             number(grouped(inputs.zones.size())),
             number(hectares(area(inputs.protected_land))),
             number(grouped(inputs.roads.size())),
             number(fmt::format("{:g}°", settings.max_slope_deg)),
             number(std::to_string(settings.seed))});
    }
    return table;
}

void add_hindcast(const std::optional<Hindcast>& hindcast, ReportDocument& document) {
    document.add(Style::heading, "How far the past bears it out");
    if (!hindcast) {
        document.add(Style::body,
                     "The data has too few dates for a hindcast, so the model is untested on this town.");
        return;
    }
    document.add(
        Style::body,
        fmt::format(
            "The model was shown the town up to {0}, and told that {2} of {3:.0f} m were built on by {1}. "
            "The "
            "figure of merit is its hits over its hits, misses and false alarms, so 1 would be perfect.",
            hindcast->from, hindcast->to, counted(hindcast->new_cells, "cell"), hindcast->cell_m));
    TableBlock table{{{"Cells chosen by"}, number("Figure of merit")}};
    for (const auto& [rule, merit] : {std::pair("this model", hindcast->model),
                                      {"nearness to recent building", hindcast->recent},
                                      {"nearness to any building", hindcast->nearest},
                                      {"chance", hindcast->random}}) {
        table.rows.push_back({{rule}, number(fmt::format("{:.3f}", merit))});
    }
    document.blocks.emplace_back(table);
}

void add_method(std::span<const GrowthScenario> scenarios, const Summary& summary, ReportDocument& document) {
    document.add(Style::chapter, "Method");
    document.add(Style::body,
                 "A cellular automaton draws patches of open land, which are likelier beside built land, "
                 "recent building and "
                 "roads, and on level ground. Streets branch into each patch from the network. Plots line "
                 "them, and each "
                 "takes the footprint and height of a real home nearby, within the zoning. Patches are added "
                 "until the "
                 "demand is met, at an even pace over the years. Where zoning allows about twice the floor "
                 "area, buildings "
                 "of 30 years or more, or of no known age, may be rebuilt on their footprints.");
    document.add(Style::body,
                 "Land taken is the area of the new plots and streets. Floor area is footprint times "
                 "storeys. Density is the "
                 "floor area of the whole town over its built-up land, which is the cells that held a "
                 "building at the start "
                 "and the land taken since. Prices, ownership and services are not modelled.");
    std::set<std::string> seen;
    for (const GrowthScenario& scenario : scenarios) {
        for (const std::string& sentence : scenario.basis) {
            if (seen.insert(sentence).second) {
                document.add(Style::bullet, sentence);
            }
        }
        for (const std::string& doubt : scenario.doubts) {
            document.add(Style::bullet, fmt::format("In {}, {}", scenario.figures.name, doubt));
        }
    }
    if (summary.buildings.guessed_heights > 0) {
        document.add(Style::bullet, fmt::format("The heights of {} of the {} are estimates, and so is the "
                                                "floor area of all that take after them.",
                                                grouped(summary.buildings.guessed_heights),
                                                counted(summary.buildings.count, "building")));
    }
    document.add(Style::heading, "Controls");
    document.blocks.emplace_back(controls_of(scenarios));
}

}  // namespace

ReportDocument compose_growth_report(std::span<const GrowthScenario> scenarios, const Summary& summary,
                                     std::span<const std::filesystem::path> inputs, std::string_view version,
                                     const Settings& settings) {
    const ScenarioFigures& first = scenarios.front().figures;
    std::vector<std::string> credits = summary.credits;
    credits.emplace(credits.begin(), no_forecast);
    ReportDocument document = start_document(
        "Growth scenarios", fmt::format("{} to {}", first.years.front().year, first.years.back().year),
        credits, version, settings);
    document.add(Style::body,
                 "These are scenarios, not forecasts. They show where a stated demand could go under stated "
                 "rules. Every new "
                 "street and building in them is invented, and none says anything about a real plot.");
    document.blocks.emplace_back(comparison_of(scenarios));
    for (const GrowthScenario& scenario : scenarios) {
        if (!scenario.figures.shortfall.empty()) {
            document.add(Style::bullet,
                         fmt::format("{}: {}", scenario.figures.name, scenario.figures.shortfall));
        }
    }
    if (!scenarios.front().spread.empty()) {
        document.add(
            Style::body,
            "The table is of one seed. Where two scenarios' ranges overlap, the difference between them "
            "may be luck, and not policy.");
        for (const GrowthScenario& scenario : scenarios) {
            document.add(Style::bullet, fmt::format("{}: {}", scenario.figures.name, scenario.spread));
        }
    }
    document.add(Style::heading, "Over the years");
    std::ranges::move(growth_charts(scenarios), std::back_inserter(document.blocks));
    add_hindcast(first.hindcast, document);
    for (const GrowthScenario& scenario : scenarios) {
        document.add(Style::chapter, "Where it grows: " + scenario.figures.name);
        std::ranges::move(growth_plans(scenarios, scenario), std::back_inserter(document.blocks));
    }
    add_method(scenarios, summary, document);
    document.add(Style::heading, "Inputs");
    std::vector<std::string> files(inputs.size());
    std::ranges::transform(inputs, files.begin(),
                           [](const std::filesystem::path& path) { return path.filename().string(); });
    document.add(Style::body, join(files));
    for (const std::string& warning : summary.warnings) {
        if (const std::string text = for_readers(warning, inputs); !text.empty()) {
            document.add(Style::bullet, text);
        }
    }
    return document;
}

}  // namespace sunfield
