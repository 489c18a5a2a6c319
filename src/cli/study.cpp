#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "json/json.h"
#include "sunfield/error.h"

namespace sunfield::cli {
namespace {

void check_film_flags(const Arguments& arguments, const std::vector<std::string>& outputs) {
    const bool has_film = std::ranges::any_of(outputs, [](std::string name) {
        std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
        return name.ends_with(".mp4") || name.ends_with(".webm") || name.ends_with(".gif");
    });
    for (const char* flag : {"--duration", "--fps", "--orbit"}) {
        if (arguments.has(flag) && !has_film) {
            throw InputError(fmt::format(
                "{} serves a film of a study of wind or heat, and no output is one. Add -o film.mp4.", flag));
        }
    }
}

void run(const Arguments& given, Terminal& terminal) {
    Arguments arguments = given;
    std::vector<std::string>& words = arguments.given["INPUT"];
    if (words.empty()) {
        throw InputError("name a study: " + study_names(", ") + ". See: sunfield study --help");
    }
    const std::vector<std::string> outputs = arguments.all("--output");
    const StudyOptions options{words.front(),           {outputs.begin(), outputs.end()},
                               arguments.one("--page"), arguments.has("--view"),
                               shard_of(arguments),     arguments.has("--json")};
    check_film_flags(arguments, outputs);
    words.erase(words.begin());
    for (const std::string& points : arguments.all("--points")) {
        words.push_back("points=" + points);
    }
    Project project = open_project(arguments, terminal, options.kind);
    // Unlike the other flags, this one wins over --set.
    set_flags(project, {{"--rule", arguments.one("--rule")}}, options.kind);
    const std::vector<std::string> headlines = project.study(options);
    if (arguments.has("--shard")) {
        return;
    }
    if (arguments.has("--json")) {
        const bool lists_grid = arguments.has("--table") && project.get("study.table") == "sensors";
        terminal.result(
            study_json(project.results(options.kind, {.grid_values = lists_grid, .geometries = false})));
    } else {
        for (const std::string& headline : headlines) {
            terminal.result(printable(headline) + "\n");
        }
    }
    for (const std::string& output : outputs) {
        terminal.note("Wrote " + output);
    }
    if (arguments.has("--page")) {
        terminal.note("Wrote " + arguments.one("--page"));
    }
}

}  // namespace

std::string study_names(std::string_view separator) {
    std::string names;
    for (const StudyInfo& study : studies()) {
        names.append(names.empty() ? "" : separator).append(study.name);
    }
    return names;
}

Command study_command() {
    std::vector<Option> own{
        {"-o,--output", "FILE",
         "A report (.pdf, .html), picture (.png), raster (.tif), drawing (.dxf) or table (.csv, .gpkg, "
         ".geojson); for wind and heat a film, and for wind a .vtk",
         Option::Use::repeated},
        {"--page", "FILE", "A web page in which to walk around the results"},
        {"--view", "", "Show the results in a window"},
        {"--points", "FILE",
         "Measure at these sensors: columns lon, lat, z and perhaps normal_east, normal_north, normal_up"},
        {"--json", "", "Print the findings and the tables as JSON; with --table sensors, every sensor too"}};
    for (const StudyFlag& flag : study_flags()) {
        own.push_back({flag.flag, flag.value, flag.help});
    }
    std::vector<Option> options = with_project_options(with_shard_options(own), true);
    std::erase_if(options, [](const Option& option) {
        return std::string_view("--sun --elapsed --pass --color-by --until --years ")
                   .find(option.names + " ") != std::string_view::npos;
    });
    options.front().help = "The study (" + study_names(", ") + "), then a site file, data files or ROLE=FILE";
    std::string examples;
    for (const StudyInfo& study : studies()) {
        examples += fmt::format("{}  sunfield study {} {}\n      {}", examples.empty() ? "" : "\n",
                                study.name, study.example, study.summary);
    }
    return {"study", "Measure the site, and write figures, pictures and reports", examples, options, run};
}

Command materials_command() {
    return {"materials",
            "Print the materials of a heat study, as a file to edit",
            "  sunfield materials > my-materials.toml",
            {},
            [](const Arguments&, Terminal& terminal) { terminal.result(heat_materials()); }};
}

Command styles_command() {
    return {"styles",
            "Print the regional styles of buildings and streets, as a file to edit",
            "  sunfield styles > my-styles.toml",
            {},
            [](const Arguments&, Terminal& terminal) { terminal.result(regional_styles()); }};
}

Command rules_command() {
    return {"rules",
            "List the rules for sunlight and wind, or print one to edit",
            "  sunfield rules\n  sunfield rules bre-open-space > my-rule.toml",
            {{"NAME", "RULE", "The rule to print"}},
            [](const Arguments& arguments, Terminal& terminal) {
                const std::string name = arguments.one("NAME");
                const std::string of_wind = wind_rules(name);
                terminal.result(name.empty() || of_wind.empty() ? sunlight_rules(name) + of_wind : of_wind);
            }};
}

}  // namespace sunfield::cli
