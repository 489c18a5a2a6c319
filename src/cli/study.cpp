#include <fmt/core.h>

#include <array>

#include "cli/command.h"
#include "sunfield/error.h"

namespace sunfield::cli {
namespace {

constexpr auto flags = std::to_array<Shorthand>({
    {"--date", "DAYS", "study.dates",
     "The days to study, such as 2026-03-21, a list 03-21,06-21, a range 03-21..06-21, or a year"},
    {"--dates", "DAYS", "study.dates", "Another name for --date"},
    {"--hours", "TIMES", "sheet.hours", "The times of day that shadow diagrams show: 9,12,15 by default"},
    {"--window", "FROM-TO", "study.window", "The part of the day that counts, such as 08:00-16:00"},
    {"--step", "MINUTES", "study.step", "The time step: 1 by default"},
    {"--grid", "METRES", "study.grid", "The spacing of automatic sensors"},
    {"--surfaces", "LIST", "study.surfaces",
     "The surfaces that get automatic sensors: any of ground, roofs and facades"},
    {"--area", "W,S,E,N", "study.area",
     "Measure only in this area: metres from the origin, or LAT,LON,METRES. For polygons, area=FILE"},
    {"--sky", "", "study.sky", "Add the sky view factor and the vertical sky component"},
    {"--paper", "SIZE", "sheet.paper",
     "The paper of shadow diagrams: a4, a3 (default), a2, a1, a0, letter or tabloid"},
    {"--scale", "N", "sheet.scale", "Draw the plans at 1:N"},
    {"--table", "NAME", "study.table", "What a .csv or .geojson lists: sensors, buildings or spaces"},
});

void run(const Arguments& given, Terminal& terminal) {
    Arguments arguments = given;
    std::vector<std::string>& words = arguments.given["INPUT"];
    if (words.empty()) {
        throw InputError("name a study: " + study_names(", ") + ". See: sunfield study --help");
    }
    const std::vector<std::string> outputs = arguments.all("--output");
    const StudyOptions options{words.front(),
                               {outputs.begin(), outputs.end()},
                               arguments.one("--page"),
                               arguments.has("--view"),
                               shard_of(arguments)};
    words.erase(words.begin());
    for (const std::string& points : arguments.all("--points")) {
        words.push_back("points=" + points);
    }
    if (const std::string scale = arguments.one("--scale"); scale.starts_with("1:")) {
        std::erase(arguments.given["--scale"].back().erase(0, 2), ',');
    }
    Project project = open_project(arguments, terminal, flags);
    if (const std::string rule = arguments.one("--rule"); !rule.empty()) {
        const bool is_file = rule.find_first_of("./") != std::string::npos;
        project.set("study.rule", is_file ? "" : rule);
        project.set("study.rule_file", is_file ? rule : "");
    }
    for (const std::string& headline : project.study(options)) {
        terminal.result(printable(headline) + "\n");
    }
    if (arguments.has("--shard")) {
        return;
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
         "A report (.html), picture (.png), raster (.tif) or table (.csv, .gpkg, .geojson); for shadows "
         ".pdf, .png, .gpkg or .dxf",
         Option::Use::repeated},
        {"--page", "FILE", "A web page in which to walk around the results"},
        {"--view", "", "Show the results in a window"},
        {"--points", "FILE",
         "Measure at these sensors: columns lon, lat, z and perhaps normal_east, normal_north, normal_up"},
        {"--rule", "NAME", "A rule that `sunfield rules` lists, or a .toml of your own"}};
    for (const Shorthand& flag : flags) {
        own.push_back({flag.flag, flag.value, flag.help});
    }
    std::vector<Option> options = with_project_options(with_shard_options(own), true);
    std::erase_if(options, [](const Option& option) {
        return std::string_view("--sun --elapsed --pass --color-by --duration --fps --until --orbit ")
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

Command rules_command() {
    return {"rules",
            "List the sunlight rules, or print one to edit",
            "  sunfield rules\n  sunfield rules bre-open-space > my-rule.toml",
            {{"NAME", "RULE", "The rule to print"}},
            [](const Arguments& arguments, Terminal& terminal) {
                terminal.result(sunlight_rules(arguments.one("NAME")));
            }};
}

}  // namespace sunfield::cli
