#include "study/study_table.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "study/impact/impact_study.h"
#include "study/solar/solar_study.h"
#include "study/sunlight/hours_study.h"

namespace sunfield {
namespace {

/// With a rule, hours of sun are judged as an impact is, whether or not there is a proposal.
StudyResult study_hours_or_rule(const StudyContext& context) {
    return context.settings.study.has_rule() ? study_impact(context) : study_sun_hours(context);
}

}  // namespace

const std::vector<StudyKind>& study_table() {
    static const std::vector<StudyKind> table{
        {.name = "shadows",
         .summary = "Draws shadow diagrams to scale, with the proposal's new shadow.",
         .example = "site.toml proposal=tower.geojson --dates 03-21,12-21 --hours 9,12,15 -o sheets.pdf",
         .run = study_shadows,
         .flags = {"--dates"},
         .advice = "Shadow diagrams go by --dates and --hours, such as --hours 9,12,15.",
         .check = check_shadows},
        {.name = "sun-hours",
         .summary =
             "Measures the hours of sun on the ground, roofs and facades, and can judge them by a rule.",
         .example = "site.toml --date 2026-03-21 -o hours.png -o hours.tif",
         .run = study_hours_or_rule,
         .flags = {"--dates", "--window", "--rule", "--sky"},
         .check = check_sun_hours},
        {.name = "impact",
         .summary = "Measures the sunlight that a proposal takes from its neighbours and from open spaces.",
         .example = "site.toml proposal=tower.geojson --rule bre-open-space -o impact.html",
         .run = study_impact,
         .flags = {"--dates", "--window", "--rule"},
         .advice = "For a proposal's effect on the sky, use --rule bre-vsc.",
         .check = check_impact},
        {.name = "solar",
         .summary = "Measures a year's irradiation, and the yield of panels on each roof.",
         .example = "buildings.geojson weather.epw -o roofs.gpkg",
         .run = study_solar,
         .advice = "It covers a whole year, and gives figures for each month."},
    };
    return table;
}

std::vector<std::string> StudyKind::extensions() const {
    if (draws_sheets()) {
        return {".pdf", ".png", ".html", ".gpkg", ".geojson", ".dxf", ".csv"};
    }
    return {".html", ".png", ".jpg", ".tif", ".gpkg", ".geojson", ".csv"};
}

const StudyKind& find_study(std::string_view name) {
    std::vector<std::string> names;
    for (const StudyKind& kind : study_table()) {
        if (kind.name == name) {
            return kind;
        }
        names.push_back(kind.name);
    }
    refuse("the study is {}, but must be one of {}.", in_quotes(name), join(names));
}

void check_request(const StudyKind& kind, const StudyRequest& request) {
    for (const auto& [key, flag] : {std::pair("study.dates", "--dates"),
                                    {"study.window", "--window"},
                                    {"study.rule", "--rule"},
                                    {"study.rule_file", "--rule"},
                                    {"study.sky", "--sky"}}) {
        if (request.sets(key) && std::ranges::count(kind.flags, flag) == 0) {
            refuse("{}", trim(fmt::format("the study {} takes no {}. {}", kind.name, flag, kind.advice)));
        }
    }
    if (kind.check != nullptr) {
        kind.check(request);
    }
}

}  // namespace sunfield
