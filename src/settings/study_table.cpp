#include "settings/section.h"

namespace sunfield {

// A window that shows a study has to run it again after a change to any of these, as if it changed the mesh.
void add_studies(std::vector<Setting>& rows) {
    Section(rows, "proposal.", &Settings::proposal, Stage::import)
        .add("clears_boundary", &ProposalSettings::clears_boundary,
             "It replaces all that stands inside the boundary, not only what is under it.")
        .add("color", &ProposalSettings::color, "Its colour in the pictures of a study.");
    Section(rows, "study.", &Settings::study, Stage::study)
        .add("dates", &StudySettings::dates,
             "Days such as 2026-03-21 or 03-21, ranges such as 03-21..06-21, or a year; with commas between. "
             "Empty: the day of sun.time, or for shadows an equinox and the solstices.")
        .add("every", &StudySettings::every, {1, 31}, "days",
             "One day stands for this many of a range. Automatic: 1, unless that would take minutes.")
        .add("window", &StudySettings::window,
             "The part of each day that counts, such as 08:00-16:00. Empty: all of it.")
        .add("step", &StudySettings::step_min, {0.1, 60}, "minutes",
             "Time step. Automatic: 1, or 10 seconds for few sensors; for weather, its hours.")
        .add("min_altitude", &StudySettings::min_altitude_deg, {0, 60}, "degrees",
             "A lower sun does not count.")
        .add("min_spell", &StudySettings::min_spell_min, {0, 240}, "minutes",
             "A shorter spell of sun does not count.")
        .add("grid", &StudySettings::grid_m, {0.001, 2000}, "m",
             "Spacing of automatic sensors. Automatic: the finest round one that gives at most a million "
             "sensors.")
        .add("surfaces", &StudySettings::surfaces,
             "Where those go: any of ground, roofs and facades, with commas between.")
        .add("area", &StudySettings::area,
             "The area of interest: WEST,SOUTH,EAST,NORTH in metres from the origin, or LAT,LON,METRES.")
        .add("height", &StudySettings::height_m, {0.01, 100}, "m",
             "Of sensors above the ground, where they have no z of their own.")
        .add("sky", &StudySettings::sky,
             "Sun hours come with the sky view factor and the vertical sky component.")
        .add("trees", &StudySettings::trees, "Trees cast shade.")
        .add("leaf_transmittance", &StudySettings::leaf_transmittance, share, "",
             "Light that passes a crown in leaf.")
        .add("bare_transmittance", &StudySettings::bare_transmittance, share, "",
             "Light that passes a bare one.")
        .add("leaf_off", &StudySettings::leaf_off,
             "When broadleaves are bare, such as 11-01..04-15, or never. Automatic: that, six months later "
             "in the south, and never in the tropics.")
        .add("albedo", &StudySettings::albedo, {0, 0.9}, "",
             "Of the ground, walls and roofs, whatever the look.")
        .add("rule", &StudySettings::rule,
             "The name of a rule that comes with Sunfield; `sunfield rules` lists them.")
        .add("rule_file", &StudySettings::rule_file, "A rule of your own.")
        .add("show", &StudySettings::show,
             "The column that colours the pictures. Empty: the study's main one.")
        .choice("table", &StudySettings::table, {"auto", "sensors", "buildings", "spaces"},
                "Which table a .csv or .geojson holds.");
    Section(rows, "solar.", &Settings::solar, Stage::study)
        .add("shift", &SolarSettings::shift_min, {-720, 720}, "minutes",
             "Added to the weather file's clock. Automatic: what fits its radiation best.")
        .add("tilt", &SolarSettings::tilt_deg, {0, 60}, "degrees",
             "Of racks on flat roofs. With 0, panels lie on the roof.")
        .add("azimuth", &SolarSettings::azimuth_deg, {0, 360}, "degrees",
             "The way that racks face. Automatic: the equator.")
        .add("row_cover", &SolarSettings::row_cover, {0.05, 1}, "",
             "Panel area over roof area, among racks. Automatic: the most that leaves no row shaded at "
             "midwinter noon.")
        .add("threshold", &SolarSettings::threshold_kwh_m2, {0, 3000}, "kWh/m2",
             "A place that gets less in a year is not usable.")
        .add("usable_share", &SolarSettings::usable_share, share, "",
             "Of the rest, what edges, plant and walkways leave.")
        .add("efficiency", &SolarSettings::efficiency, {0.01, 0.5}, "",
             "Of the panels: kWp for each square metre.")
        .add("losses", &SolarSettings::losses, {0, 0.9}, "", "Soiling, wiring, mismatch and the like.")
        .choice("mount", &SolarSettings::mount, {"auto", "open", "close"},
                "Panels on an open rack stay cooler than those mounted close to a surface. Automatic: close "
                "on roofs and facades, and open in racks, on the ground and at given points.");
    Section(rows, "sheet.", &Settings::sheet, Stage::study)
        .add("hours", &SheetSettings::hours, "The times of shadow diagrams, such as 9,12,15:30.")
        .choice("paper", &SheetSettings::paper, {"a4", "a3", "a2", "a1", "a0", "letter", "tabloid"},
                "Their paper, which lies on its side.")
        .add("scale", &SheetSettings::scale, {50, 1000000}, "",
             "1000 means 1:1,000. Automatic: the largest usual scale that fits.")
        .add("dpi", &SheetSettings::dpi, {50, 600}, "", "Of a sheet as a .png.");
}

}  // namespace sunfield
