#include "api/study_checks.h"

#include <algorithm>

#include "api/frame_writer.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "document/input_files.h"
#include "export/page/page_file.h"
#include "study/impact/rule.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

void check_outputs(const StudyOptions& options, const ProjectSpec& spec, const Settings& settings,
                   bool has_points) {
    const bool is_shadows = options.kind == "shadows";
    const std::vector<std::string> endings =
        is_shadows ? std::vector<std::string>{".pdf", ".png", ".html", ".gpkg", ".geojson", ".dxf", ".csv"}
                   : std::vector<std::string>{".html", ".png", ".jpg", ".tif", ".gpkg", ".geojson", ".csv"};
    const std::vector<fs::path> inputs = input_files(spec);
    for (const fs::path& output : options.outputs) {
        if (std::ranges::count(endings, ending_of(output)) == 0) {
            refuse("{}: this study writes {}.", output.string(), join(endings));
        }
        if (has_points && ending_of(output) == ".tif") {
            refuse("{}: points make no raster. Write a .csv or a .gpkg.", output.string());
        }
        if (!options.page.empty() &&
            weakly_canonical(absolute(output)) == weakly_canonical(absolute(options.page))) {
            refuse("{}: the report and the page need a name each.", output.string());
        }
        if (ending_of(output) == ".jpg") {
            check_picture(output, settings, inputs);
        } else {
            check_output(output, inputs);
        }
    }
    if (is_shadows && (options.view || !options.page.empty() || has_points)) {
        refuse(
            "shadow diagrams are sheets, and take no points, page or window. `sunfield view` and `sunfield "
            "export` show the shadows at any time.");
    }
    if (!options.page.empty()) {
        check_page_support();
        check_output(options.page, inputs);
    }
}

/// A site file may serve every study, but what the caller asks of this one has to have an effect.
void check_flags(const std::string& kind, const ProjectSpec& spec, const StudySettings& study) {
    const auto is_given = [&](std::string_view key) {
        return std::ranges::any_of(
            spec.from_caller(), [&](const Assignment& one) { return one.key == key && !one.value.empty(); });
    };
    if (kind == "solar" && (is_given("study.dates") || is_given("study.window"))) {
        refuse("a solar study is of a whole year, and tells each month. It takes no --dates or --window.");
    }
    if (kind == "shadows" && is_given("sun.time") && !is_given("study.dates") && !is_given("sheet.hours")) {
        refuse(
            "shadow diagrams go by --dates and --hours, such as --dates 2026-06-21 --hours 17, and not by "
            "--time.");
    }
    if ((kind == "solar" || kind == "shadows") && (is_given("study.rule") || is_given("study.rule_file"))) {
        refuse("only sun-hours and impact check a rule. Leave out --rule, or run one of those.");
    }
    if (kind == "shadows" && is_given("study.window")) {
        refuse("shadow diagrams go by --hours, such as --hours 9,12,15, and not by --window.");
    }
    if (study.sky && is_given("study.sky") &&
        (kind != "sun-hours" || !study.rule.empty() || !study.rule_file.path.empty())) {
        refuse(
            "--sky serves sun-hours without a rule. For a proposal's effect on the sky, use --rule bre-vsc.");
    }
}

}  // namespace

void check_study(const StudyOptions& options, const ProjectSpec& spec) {
    const std::vector<std::string> kinds{"shadows", "sun-hours", "impact", "solar"};
    if (std::ranges::count(kinds, options.kind) == 0) {
        refuse("the study is {}, but must be one of {}.", in_quotes(options.kind), join(kinds));
    }
    const std::vector<Input> inputs = spec.whole().inputs;
    const auto has = [&](const char* role) {
        return std::ranges::any_of(inputs, [&](const Input& input) { return lower(input.role) == role; });
    };
    if (options.kind == "impact" && !has("proposal")) {
        refuse(
            "an impact needs a proposal. Name its footprints or its model as proposal=FILE. To check a rule "
            "without one, use sun-hours --rule.");
    }
    if (options.view && options.shard.count != 0) {
        refuse("a window cannot show shards. Write the merged results with --page.");
    }
    const Settings settings = resolve(spec.chosen());
    check_outputs(options, spec, settings, has("points"));
    if (settings.terrain.exaggeration != 1) {
        refuse(
            "terrain.exaggeration is {}, and a study needs the true ground. Add --set "
            "terrain.exaggeration=1.",
            settings.terrain.exaggeration);
    }
    check_flags(options.kind, spec, settings.study);
    static_cast<void>(chosen_rule(settings.study));
}

}  // namespace sunfield
