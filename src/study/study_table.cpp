#include "study/study_table.h"

#include "study/heat/heat_study.h"
#include "study/impact/impact_study.h"
#include "study/solar/solar_study.h"
#include "study/sunlight/hours_study.h"
#include "study/sunlight/shadow_plans.h"
#include "study/wind/wind_job.h"
#include "study/wind/wind_study.h"

namespace sunfield {
namespace {

/// With a rule, hours of sun are judged as an impact is, whether or not there is a proposal.
StudyResult study_hours_or_rule(const StudyContext& context) {
    return context.settings.study.has_rule() ? study_impact(context) : study_sun_hours(context);
}

}  // namespace

const std::vector<StudyKind>& study_table() {
    static const StudyFlag date{
        "--date", "DAYS", "study.dates",
        "The days to study, such as 2026-03-21, a list 03-21,06-21, a range 03-21..06-21, or a year"};
    static const StudyFlag dates{"--dates", "DAYS", "study.dates", "Another name for --date"};
    static const StudyFlag window{"--window", "FROM-TO", "study.window",
                                  "The part of the day that counts, such as 08:00-16:00"};
    static const StudyFlag rule{
        "--rule", "NAMES", "study.rule",
        "Rules that `sunfield rules` lists, or .toml files of your own, with commas between"};
    static const StudyFlag from{"--from", "DEGREES", "airflow.from",
                                "Where the wind blows from, such as 225 or SW,W. Without it, the weather's "
                                "whole wind rose, or for heat the day's wind"};
    static const StudyFlag sky{"--sky", "", "study.sky",
                               "Add the sky view factor and the vertical sky component"};

    static const std::vector<StudyKind> table{
        {.name = "shadows",
         .summary = "Draws shadow diagrams to scale, with the proposal's new shadow.",
         .example = "site.toml proposal=tower.geojson --dates 03-21,12-21 --hours 9,12,15 -o sheets.pdf",
         .run = study_shadows,
         .flags = {dates, date},
         .advice = "Shadow diagrams go by --dates and --hours, such as --hours 9,12,15.",
         .check = check_shadows,
         .compares = true,
         .draws_sheets = true},
        {.name = "sun-hours",
         .summary =
             "Measures the hours of sun on the ground, roofs and facades, and can judge them by a rule.",
         .example = "site.toml --date 2026-03-21 -o hours.png -o hours.tif",
         .run = study_hours_or_rule,
         .flags = {dates, date, window, rule, sky},
         .check = check_sun_hours,
         .plan = plan_sun_hours,
         .sum_up = sum_up_sun_hours},
        {.name = "impact",
         .summary = "Measures the sunlight that a proposal takes from its neighbours and from open spaces.",
         .example = "site.toml --option A=low.geojson --option B=tower.geojson --rule bre-vsc -o impact.pdf",
         .run = study_impact,
         .flags = {dates, date, window, rule},
         .advice = "For a proposal's effect on the sky, use --rule bre-vsc.",
         .check = check_impact,
         .compares = true},
        {.name = "solar",
         .summary = "Measures a year's irradiation, and the yield of panels on each roof.",
         .example = "buildings.geojson weather.epw -o roofs.gpkg",
         .run = study_solar,
         .advice = "It covers a whole year, and gives figures for each month.",
         .plan = plan_solar,
         .sum_up = sum_up_solar},
        {.name = "wind",
         .summary = "Solves the wind between the buildings, for comfort and safety or for chosen directions.",
         .example = "site.toml weather.epw --option A=tower.geojson -o comfort.pdf --page wind.html",
         .run = study_wind,
         .flags = {from,
                   {"--directions", "N", "airflow.directions",
                    "The sectors of the wind rose: 8 for a draft, 16 by default, or 36"},
                   {"--inflow", "FILE", "airflow.inflow",
                    "The approaching wind: a table of height_m, speed_m_s and perhaps k_m2_s2"},
                   {"--rule", "NAMES", "airflow.rule", rule.help}},
         .advice = "It covers a whole year and its seasons, or the directions of --from.",
         .check = check_wind,
         .compares = true,
         .has_film = true,
         .has_volume = true},
        {.name = "heat",
         .summary =
             "Follows the heat of surfaces and the air through a day, and the stress that people feel.",
         .example =
             "site.toml weather.epw --date 07-21 --option Trees=trees=new.geojson -o heat.pdf -o day.mp4",
         .run = study_heat,
         .flags = {dates,
                   date,
                   window,
                   {"--ground", "MATERIAL", "heat.ground",
                    "What unmapped ground is made of, in a heat study: stone-paving by default"},
                   {"--materials", "FILE", "heat.materials",
                    "Your own materials for a heat study; `sunfield materials` prints the built-in ones"},
                   {"--station", "KIND", "heat.station",
                    "Where a heat study's weather was measured: rural, or urban, which adds no "
                    "heat island"},
                   {"--airflow", "", "heat.airflow",
                    "Solve the wind in a heat study, for the local wind and a map of air temperature"},
                   from},
         .advice = "It covers the days of --date, or the weather's hottest.",
         .check = check_heat,
         .has_film = true,
         .takes_shards = false},
    };
    return table;
}

const std::vector<StudyFlag>& common_study_flags() {
    static const std::vector<StudyFlag> flags{
        {"--hours", "TIMES", "sheet.hours", "The times of day that shadow diagrams show: 9,12,15 by default"},
        {"--step", "MINUTES", "study.step", "The time step: 1 by default"},
        {"--grid", "METRES", "study.grid",
         "The spacing of automatic sensors, and for wind the width of the flow's cells"},
        {"--surfaces", "LIST", "study.surfaces",
         "The surfaces that get automatic sensors: any of ground, roofs and facades"},
        {"--area", "W,S,E,N", "study.area",
         "Measure only in this area: metres from the origin, or LAT,LON,METRES. For polygons, area=FILE"},
        {"--paper", "SIZE", "sheet.paper",
         "The paper of shadow diagrams: a4, a3 (default), a2, a1, a0, letter or tabloid"},
        {"--scale", "N", "sheet.scale", "Draw the plans at 1:N"},
        {"--table", "NAME", "study.table",
         "What a .csv or .geojson lists: sensors, buildings, spaces, windows, rooms, dwellings, roofs, "
         "verdicts, directions, readings, hours or materials"},
        {"--show", "COLUMN", "study.show",
         "The column that colours the pictures, such as verdict or buildings.annual_kwh"}};
    return flags;
}

std::vector<std::string> StudyKind::extensions() const {
    if (draws_sheets) {
        return {".pdf", ".png", ".html", ".gpkg", ".geojson", ".dxf", ".csv"};
    }
    std::vector<std::string> all{".pdf",  ".html",    ".png", ".jpg", ".tif",
                                 ".gpkg", ".geojson", ".dxf", ".csv"};
    if (has_film) {
        all.insert(all.end(), {".mp4", ".webm", ".gif"});
    }
    if (has_volume) {
        all.emplace_back(".vtk");
    }
    return all;
}

}  // namespace sunfield
