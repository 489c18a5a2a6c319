#include "api/growth_run.h"

#include <algorithm>
#include <set>

#include "api/frame_writer.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "document/input_files.h"
#include "export/film/film_file.h"
#include "export/growth/growth_report.h"
#include "export/growth/scenario_tables.h"
#include "export/page/page_file.h"
#include "growth/grow_town.h"
#include "growth/scenario_text.h"
#include "settings/values.h"
#include "sunfield/sunfield.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

bool ends_in(const fs::path& output, std::string_view endings) {
    return std::ranges::count(split(endings, " "), ending_of(output)) > 0;
}

bool is_drawn(const fs::path& output) {
    return film_format(output) || ends_in(output, ".png .jpg");
}

/// Grows a scenario again with the following seeds, and says how much of its figures is luck.
std::string spread_over_seeds(const GrowthScenario& scenario, const Site& site, Settings settings,
                              Observer& observer) {
    constexpr int seeds = 5;
    std::vector<GrowthYear> ends{scenario.figures.years.back()};
    // Only the hindcast, which is not read here, needs many runs.
    settings.growth.runs = 1;
    while (ends.size() < seeds) {
        ++settings.growth.seed;
        ends.push_back(grow_town(site, settings, ChanceDetail::none, observer).figures.years.back());
    }
    const auto [least_land, most_land] = std::ranges::minmax(ends, {}, &GrowthYear::land_ha);
    const auto [least_floor, most_floor] = std::ranges::minmax(ends, {}, &GrowthYear::floor_area_m2);
    return fmt::format("Over {} seeds, it takes {} to {} of land, and adds {} to {} of floor.", seeds,
                       hectares(1e4 * least_land.land_ha), hectares(1e4 * most_land.land_ha),
                       square_metres(least_floor.floor_area_m2), square_metres(most_floor.floor_area_m2));
}

/// Passes on what a scenario rests on, leaving out the sentences that are `told` already.
void tell_of(const GrowthScenario& scenario, std::set<std::string>& told, Observer& observer) {
    for (const std::string& sentence : scenario.basis) {
        if (told.insert(sentence).second) {
            observer.note(sentence);
        }
    }
    for (const std::string& doubt : scenario.doubts) {
        observer.warning(fmt::format("in the scenario {}, {}", in_quotes(scenario.figures.name), doubt));
    }
    if (!scenario.figures.shortfall.empty()) {
        observer.warning(
            fmt::format("the demand of the scenario {} is not met.", in_quotes(scenario.figures.name)));
    }
}

}  // namespace

GrowthRun::GrowthRun(const GrowthOptions& options, const ProjectSpec& spec, Pipeline& pipeline,
                     Observer& observer)
    : options_(options), spec_(spec) {
    check_outputs();
    std::vector<std::string> names = spec.option_names();
    names.emplace(names.begin());
    const auto settings_of = [&](const std::string& name) {
        return resolve((name.empty() ? spec.narrowed() : spec.variant(name)).chosen());
    };
    std::ranges::for_each(names, [&](const std::string& name) { check_growth(settings_of(name).growth); });
    const bool needs_buildings = writes(".gpkg .geojson") || !pictures().empty() || !options.page.empty();
    if (names.size() > 1 && (needs_buildings || writes(".tif"))) {
        observer.note(
            "Only a report or a table compares scenarios. The other outputs are of the base; choose another "
            "with --only NAME.");
    }
    std::set<std::string> told;
    for (const std::string& name : names) {
        const std::shared_ptr<const LoadedScene> loaded = pipeline.show_option(name, spec, observer).loaded;
        if (needs_buildings && loaded->site.buildings.empty() &&
            loaded->site.study_inputs.growth.land_use.exists()) {
            refuse(
                "new buildings take after real ones, and land use has none. Add footprints, or write only a "
                ".tif, a .csv or a report.");
        }
        const ChanceDetail detail = (name.empty() && writes(".tif")) || writes(".pdf .html")
                                        ? ChanceDetail::raster
                                        : ChanceDetail::none;
        GrowthScenario& scenario =
            scenarios_.emplace_back(grow_town(loaded->site, settings_of(name), detail, observer));
        const std::string chosen = resolve(spec.chosen()).proposal.option;
        scenario.figures.name = !name.empty() ? name : chosen.empty() ? "Base" : chosen;
        if (name.empty()) {
            summary_ = loaded->summary;
        }
        if (names.size() > 1 && scenario.figures.has_buildings) {
            scenario.spread = spread_over_seeds(scenario, loaded->site, settings_of(name), observer);
        }
        tell_of(scenario, told, observer);
    }
}

bool GrowthRun::writes(std::string_view endings) const {
    return std::ranges::any_of(options_.outputs, [&](const fs::path& output) {
        return !is_drawn(output) && ends_in(output, endings);
    });
}

void GrowthRun::check_outputs() const {
    const Settings settings = resolve(spec_.chosen());
    const std::vector<fs::path> inputs = input_files(spec_);
    if (settings.history.year) {
        refuse("a scenario starts from the site as it is in the year --from, so leave out --year.");
    }
    std::set<fs::path> seen{fs::absolute(options_.page.empty() ? "." : options_.page).lexically_normal()};
    for (const fs::path& output : options_.outputs) {
        if (!seen.insert(fs::absolute(output).lexically_normal()).second) {
            refuse("{}: it is named twice as an output.", output.string());
        }
        if (film_format(output)) {
            prepare_film(output, settings, inputs);
        } else if (is_drawn(output)) {
            check_picture(output, settings, inputs);
        } else if (ends_in(output, ".gpkg .geojson .tif .csv .pdf .html")) {
            check_output(output, inputs);
        } else {
            refuse(
                "{}: growth can be written as buildings (.gpkg, .geojson), chances (.tif), figures (.csv), a "
                "report (.pdf, "
                ".html), a picture (.png, .jpg) or a film (.mp4, .webm, .gif).",
                output.string());
        }
    }
    if (!options_.page.empty()) {
        if (ending_of(options_.page) != ".html") {
            refuse("{}: name the page .html.", options_.page.string());
        }
        check_page_support();
        check_output(options_.page, inputs);
    }
}

void GrowthRun::write_files() const {
    const GrowthScenario& first = scenarios_.front();
    for (const fs::path& output : options_.outputs) {
        if (is_drawn(output)) {
            continue;
        }
        if (ends_in(output, ".gpkg .geojson")) {
            write_layers(output, tables_of(first, true), *first.start);
        } else if (ends_in(output, ".tif")) {
            write_chances(output, first);
        } else if (ends_in(output, ".csv")) {
            write_csv(output, table_of_years(scenarios_));
        } else {
            const ReportDocument document = compose_growth_report(scenarios_, summary_, spec_.files(),
                                                                  version(), resolve(spec_.chosen()));
            write_bytes(output, ends_in(output, ".pdf") ? report_pdf(document) : report_html(document));
        }
    }
}

std::vector<fs::path> GrowthRun::pictures() const {
    std::vector<fs::path> drawn;
    std::ranges::copy_if(options_.outputs, std::back_inserter(drawn), is_drawn);
    return drawn;
}

ProjectSpec GrowthRun::grown_project() const {
    const GrowthScenario& scenario = scenarios_.front();
    SiteFile site = spec_.narrowed().whole();
    site.options.clear();
    std::ranges::move(inputs_of(scenario), std::back_inserter(site.inputs));
    site.settings = Assignments{{"caption.enabled", "true"}, {"camera.zoom", "0.75"}} + site.settings +
                    Assignments{{"site.origin", to_text(scenario.start->origin)},
                                {"history.real_until", std::to_string(scenario.figures.years.front().year)},
                                {"export.paths", "false"}};
    return ProjectSpec::of(std::move(site));
}

std::string GrowthRun::years() const {
    const std::vector<GrowthYear>& all = scenarios_.front().figures.years;
    return fmt::format("{}..{}", all.front().year, all.back().year);
}

std::string GrowthRun::last_year() const {
    return std::to_string(scenarios_.front().figures.years.back().year);
}

GrowthResult GrowthRun::result() const {
    GrowthResult result;
    for (const GrowthScenario& scenario : scenarios_) {
        for (const std::string& line : headlines_of(scenario.figures)) {
            result.headlines.push_back(
                scenarios_.size() > 1 ? fmt::format("{}: {}", scenario.figures.name, line) : line);
        }
        if (!scenario.spread.empty()) {
            result.headlines.push_back(fmt::format("{}: {}", scenario.figures.name, scenario.spread));
        }
        result.scenarios.push_back(scenario.figures);
    }
    result.headlines.push_back(describe_hindcast(scenarios_.front().figures.hindcast));
    return result;
}

}  // namespace sunfield
