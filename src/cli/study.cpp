#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/command.h"
#include "cli/study_json.h"
#include "sunfield/error.h"

namespace sunfield::cli {
namespace {

/// Returns the flags of all the studies, each once.
const std::vector<StudyFlag>& study_flags() {
    static const std::vector<StudyFlag> all = [] {
        std::vector<StudyFlag> flags;
        for (const StudyInfo& study : studies()) {
            for (const StudyFlag& flag : study.flags) {
                if (std::ranges::count(flags, flag.flag, &StudyFlag::flag) == 0) {
                    flags.push_back(flag);
                }
            }
        }
        std::ranges::sort(flags, {}, &StudyFlag::flag);
        return flags;
    }();
    return all;
}

/// Returns the flags as settings. The value of --rule may be a name or a file, so `run` sets that itself.
std::vector<Shorthand> shorthands() {
    std::vector<Shorthand> found;
    for (const StudyFlag& flag : study_flags()) {
        if (flag.flag != "--rule") {
            found.push_back({flag.flag.c_str(), flag.value.c_str(), flag.setting.c_str(), flag.help.c_str()});
        }
    }
    return found;
}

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

/// Returns the setting that --rule stands for in a study.
std::string rule_setting(const std::string& kind) {
    for (const StudyInfo& study : studies()) {
        if (const auto flag = std::ranges::find(study.flags, "--rule", &StudyFlag::flag);
            study.name == kind && flag != study.flags.end()) {
            return flag->setting;
        }
    }
    return "study.rule";
}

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
    check_film_flags(arguments, outputs);
    words.erase(words.begin());
    for (const std::string& points : arguments.all("--points")) {
        words.push_back("points=" + points);
    }
    if (const std::string scale = arguments.one("--scale"); scale.starts_with("1:")) {
        std::erase(arguments.given["--scale"].back().erase(0, 2), ',');
    }
    Project project = open_project(arguments, terminal, shorthands());
    if (const std::string rule = arguments.one("--rule");
        !rule.empty() && rule_setting(options.kind) != "study.rule") {
        project.set(rule_setting(options.kind), rule);
    } else if (!rule.empty()) {
        const bool is_file =
            rule.find_first_of("./") != std::string::npos && rule.find(',') == std::string::npos;
        project.set("study.rule", is_file ? "" : rule);
        project.set("study.rule_file", is_file ? rule : "");
    }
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
