#include "settings/section.h"

namespace sunfield {

void add_studies(std::vector<Setting>& rows) {
    Section(rows, "proposal.", &Settings::proposal, Stage::import)
        .add("clears_boundary", &ProposalSettings::clears_boundary,
             "Makes the proposed development replace everything inside the site boundary, not only what "
             "stands under its footprints.")
        .add("option", &ProposalSettings::option,
             "Name of the one design option to draw or study, or existing for none of them. Empty: all are "
             "compared.")
        .stage(Stage::study)
        .add("swap", &ProposalSettings::swap,
             "Changes of material that a design option makes in a heat study, written as for heat.swap. They "
             "hold inside the site boundary, or everywhere if there is none.")
        .stage(Stage::style)
        .add(
            "marked", &ProposalSettings::marked,
            "Draws the proposed buildings in proposal.color. Turn it off to see them as they would be built.")
        .add("color", &ProposalSettings::color,
             "Colour that marks the proposed buildings in pictures and plans.");
    Section(rows, "study.", &Settings::study, Stage::study)
        .add("dates", &StudySettings::dates,
             "Dates to study, with commas between: days (2026-03-21 or 03-21), ranges (03-21..06-21) or a "
             "year. Empty: the day of sun.time, for shadows an equinox and the solstices, and for heat the "
             "weather's hottest day.")
        .add("every", &StudySettings::every, {1, 31}, "days",
             "Speeds up a study of a date range by letting one day stand for this many. Automatic: 1, unless "
             "that would take minutes.")
        .add("window", &StudySettings::window,
             "Hours of each day that the study counts, such as 08:00-16:00. Empty: the whole day, or for "
             "heat 09:00-18:00.")
        .add("step", &StudySettings::step_min, {0.1, 60}, "minutes",
             "Time step between the sun's positions in a study. Automatic: 1 minute, or 10 seconds for few "
             "sensors; with a weather file, its hours.")
        .add("min_altitude", &StudySettings::min_altitude_deg, {0, 60}, "degrees",
             "Lowest altitude of the sun above the horizon that counts as sunlight in a study.")
        .add("min_spell", &StudySettings::min_spell_min, {0, 240}, "minutes",
             "Shortest unbroken period of sunlight that counts in a study.")
        .add("grid", &StudySettings::grid_m, {0.001, 2000}, "m",
             "Spacing of the analysis grid of sensors. Automatic: the finest round spacing that gives at "
             "most a million sensors.")
        .add("surfaces", &StudySettings::surfaces,
             "Surfaces that the grid of sensors covers: any of ground, roofs and facades, with commas "
             "between.")
        .add("area", &StudySettings::area,
             "Area to study: WEST,SOUTH,EAST,NORTH in metres from the origin, or a circle as LAT,LON,METRES.")
        .add("districts", &StudySettings::districts,
             "Studies an indexed file of buildings one district at a time, so that memory does not grow with "
             "the "
             "city. Automatic: for 250,000 buildings or more, if only data files are written.")
        .add("height", &StudySettings::height_m, {0.01, 100}, "m",
             "Height of sensors above the ground, unless they have a z coordinate of their own.")
        .add("sky", &StudySettings::sky,
             "Adds the sky view factor (SVF) and the vertical sky component (VSC) to a study of sun hours.")
        .add("materials", &StudySettings::materials,
             "Adds the material of the surface under each sensor to a study's results, and the glazed "
             "fraction of walls.")
        .add("trees", &StudySettings::trees, "Counts the shade of trees in a study.")
        .add("leaf_transmittance", &StudySettings::leaf_transmittance, zero_to_one, "",
             "Fraction of light that passes through the crown of a tree in leaf.")
        .add("bare_transmittance", &StudySettings::bare_transmittance, zero_to_one, "",
             "Fraction of light that passes through the crown of a bare tree, during study.leaf_off.")
        .add("leaf_off", &StudySettings::leaf_off,
             "Season when broadleaf trees are bare, such as 11-01..04-15, or never. Automatic: those dates, "
             "six months later in the southern hemisphere, and never in the tropics.")
        .add("albedo", &StudySettings::albedo, {0, 0.9}, "",
             "Albedo (reflectance) of the ground, walls and roofs in a study. It does not depend on their "
             "colours in pictures.")
        .add("guess_range", &StudySettings::guess_range, {0.1, 10}, "",
             "Least and greatest plausible multiples of a guessed height. A rule is judged again with both, "
             "to flag the verdicts that turn. 1,1 skips that.")
        .add("rule", &StudySettings::rule,
             "Names of the sunlight rules or standards to check compliance with, with commas between; "
             "`sunfield rules` lists them.")
        .add("rule_file", &StudySettings::rule_file,
             "File that defines a sunlight rule of your own, in place of a built-in study.rule.")
        .stage(Stage::style)
        .add("show", &StudySettings::show,
             "Column of the results that colours a study's pictures, such as verdict or "
             "buildings.annual_kwh. Empty: the study's main result.")
        .stage(Stage::frame)
        .add("keeps_view", &StudySettings::keeps_view,
             "Makes a study's pictures keep the site file's camera, time and shadows. Save view writes it.")
        .add("kind", &StudySettings::kind,
             "Kind of study that the window offers when it opens the site. Save site writes it.")
        .choice("table", &StudySettings::table,
                {"auto", "sensors", "buildings", "spaces", "windows", "rooms", "dwellings", "roofs",
                 "verdicts", "directions", "readings", "hours", "materials"},
                "Which table of a study's results is written to a .csv or .geojson file. Automatic: the "
                "study's main table.");
    Section(rows, "solar.", &Settings::solar, Stage::study)
        .add("shift", &SolarSettings::shift_min, {-720, 720}, "minutes",
             "Time offset added to the weather file's clock. Automatic: the offset that best fits its "
             "radiation data.")
        .add("tilt", &SolarSettings::tilt_deg, {0, 60}, "degrees",
             "Tilt of the racks of solar (PV) panels on flat roofs. With 0, panels lie flat on the roof.")
        .add("azimuth", &SolarSettings::azimuth_deg, {0, 360}, "degrees",
             "Compass direction that racks of solar panels face, clockwise from north. Automatic: toward the "
             "equator.")
        .add("row_cover", &SolarSettings::row_cover, {0.05, 1}, "",
             "Ground coverage ratio of racks: panel area divided by roof area. Automatic: the most that "
             "leaves no row shaded at midwinter noon.")
        .add("threshold", &SolarSettings::threshold_kwh_m2, {0, 3000}, "kWh/m2",
             "Least annual irradiation that a surface must receive to count as usable for solar panels.")
        .add("usable_share", &SolarSettings::usable_share, zero_to_one, "",
             "Fraction of the area above solar.threshold that panels can cover, after allowing for edges, "
             "equipment and walkways.")
        .add("efficiency", &SolarSettings::efficiency, {0.01, 0.5}, "",
             "Efficiency of the solar (PV) panels, which equals their kWp per square metre.")
        .add("losses", &SolarSettings::losses, {0, 0.9}, "",
             "System losses of the solar panels, as a fraction of their output: soiling, wiring, mismatch "
             "and the like.")
        .choice("mount", &SolarSettings::mount, {"auto", "open", "close"},
                "Mounting of solar panels: open ones run cooler than those close to a surface. Automatic: "
                "close on roofs and facades; open in racks, on the ground and at given points.");
    Section(rows, "airflow.", &Settings::airflow, Stage::study)
        .add("from", &AirflowSettings::from,
             "Directions that the wind blows from in a wind study, in degrees clockwise from north or as SW, "
             "with commas between. Empty: every sector of the weather's wind rose, for comfort.")
        .add("directions", &AirflowSettings::directions, {4, 72}, "",
             "Number of sectors in the wind rose: 8 for a draft, 16 for a report, 36 for the City of London.")
        .add("rule", &AirflowSettings::rule,
             "Criteria for wind comfort and safety, with commas between: lawson-2001, lawson-lddc, "
             "city-of-london, nen-8100, or .toml files of your own.")
        .add("speed", &AirflowSettings::speed_m_s, {0.5, 50}, "m/s",
             "Wind speed at the weather station, 10 m up, for the directions of airflow.from.")
        .add("roughness", &AirflowSettings::roughness,
             "Roughness length of the ground upwind, in metres or as sea, open, suburb or city. A list is by "
             "sector, clockwise from north. Automatic: like the site's own buildings.")
        .add("station_roughness", &AirflowSettings::station_roughness_m, {0.0002, 2}, "m",
             "Roughness length of the ground around the weather station. The default suits an airport.")
        .add("cell", &AirflowSettings::cell_m, {0.1, 100}, "m",
             "Width of the flow's cells over the studied ground. Automatic: study.grid, or else 2 m, or as "
             "much more as keeps to 3 million cells.")
        .choice("foliage", &AirflowSettings::foliage, {"seasonal", "leaf", "bare"},
                "State of broadleaf trees in a wind study. Seasonal follows study.leaf_off, and solves each "
                "direction twice.")
        .add("leaf_drag", &AirflowSettings::leaf_drag, {0, 5}, "1/m",
             "Drag coefficient times leaf area density of a crown in leaf.")
        .add("bare_drag", &AirflowSettings::bare_drag, {0, 5}, "1/m",
             "Drag coefficient times branch area density of a bare crown.")
        .add("tolerance", &AirflowSettings::tolerance, {0.0001, 0.05}, "",
             "Change of the speeds at head height in 20 iterations, over the inflow's at 10 m, under which a "
             "flow has settled.")
        .add("iterations", &AirflowSettings::iterations, {20, 10000}, "",
             "Most iterations of one flow. One that needs more is reported as not settled.")
        .stage(Stage::import)
        .add("inflow", &AirflowSettings::inflow,
             "Table of the approaching wind, with the columns height_m, speed_m_s, and perhaps k_m2_s2 or "
             "sigma_u_m_s. Empty: a logarithmic profile.")
        .stage(Stage::frame)
        .choice("streaks", &AirflowSettings::streaks, {"particles", "lines", "none"},
                "How pictures of a wind study show the flow: as moving particles, as whole streamlines, or "
                "not at all.")
        .add("pace", &AirflowSettings::pace, {0.1, 100}, "",
             "How many times faster than the real wind its particles move in films and viewers.");
    Section(rows, "heat.", &Settings::heat, Stage::study)
        .add("ground", &HeatSettings::ground,
             "Material of the ground that no land cover describes, in a heat study. `sunfield materials` "
             "lists them.")
        .add("materials", &HeatSettings::materials,
             "File of materials that changes the built-in ones, or adds to them. `sunfield materials` prints "
             "one to edit.")
        .add("swap", &HeatSettings::swap,
             "Materials to replace on the whole site, as OLD=NEW with commas between. OLD is a material, or "
             "one of ground, walls, roofs and flat-roofs.")
        .choice("station", &HeatSettings::station, {"auto", "rural", "urban"},
                "Where the weather was measured. The heat island is added to the air of a rural station or "
                "an airport, while that of an urban one has it already. Automatic: rural, unless the weather "
                "has no wind, which the island's formula needs.")
        .add("airflow", &HeatSettings::airflow,
             "Solves the wind between the buildings in a heat study, for the local wind and a map of air "
             "temperature. airflow.from turns it on too.")
        .add("warm_up", &HeatSettings::warm_up_days, {0, 30}, "days",
             "Days that are simulated before the first one of a heat study, to fill the walls and the ground "
             "with heat.")
        .add("wind", &HeatSettings::wind_m_s, {0, 30}, "m/s",
             "Wind speed that a heat study assumes if the weather has none. It holds over the surfaces, and "
             "for the UTCI.")
        .add("wind_share", &HeatSettings::wind_share, {0, 2}, "",
             "Wind speed over the site's surfaces as a fraction of the station's, unless the airflow is "
             "solved.")
        .add("height", &HeatSettings::height_m, {0.1, 3}, "m",
             "Height above the ground at which a person's radiation is measured, unless a point has its own.")
        .add("leaf_transmittance", &HeatSettings::leaf_transmittance, zero_to_one, "",
             "Fraction of the sun's beam that passes through a crown in leaf in a heat study, in place of "
             "study.leaf_transmittance. The default suits dense street trees.")
        .add("bearable", &HeatSettings::bearable_c, {9, 46}, "C",
             "UTCI under which a place counts as bearable. Strong heat stress starts at 32, and moderate at "
             "26.");
    Section(rows, "sheet.", &Settings::sheet, Stage::study)
        .add("hours", &SheetSettings::hours, "Times of day to draw shadow diagrams for, such as 9,12,15:30.")
        .choice("paper", &SheetSettings::paper, {"a4", "a3", "a2", "a1", "a0", "letter", "tabloid"},
                "Paper size of the sheets of shadow diagrams, in landscape orientation.")
        .add("scale", &SheetSettings::scale, {50, 1000000}, "",
             "Drawing scale of shadow diagrams: 1000 means 1:1,000. Automatic: the largest standard scale "
             "that fits the paper.")
        .add("existing", &SheetSettings::existing,
             "Draws the existing site's plan beside each plan of the proposal.")
        .stage(Stage::frame)
        .add("dpi", &SheetSettings::dpi, {50, 600}, "",
             "Resolution of a sheet of shadow diagrams saved as .png, in dots per inch.");
    Section(rows, "windows.", &Settings::windows, Stage::study)
        .add("assume", &WindowSettings::assume,
             "Judges facades by assumed windows on every floor, where none are given as points. If false, a "
             "grid on the walls is judged.")
        .add("bay", &WindowSettings::bay_m, {1, 20}, "m",
             "Usual distance between assumed windows along a wall.")
        .add("dwelling_width", &WindowSettings::dwelling_width_m, {3, 100}, "m",
             "Length of facade that an assumed flat takes up.");
    Section(rows, "report.", &Settings::report)
        .add("project", &ReportSettings::project,
             "Name of the project, at the head of a report and on its sheets.")
        .add("number", &ReportSettings::number, "Number of the project or the document, for a report.")
        .add("revision", &ReportSettings::revision, "Revision of a report, such as B.")
        .add("author", &ReportSettings::author, "Person or firm that issues a report.")
        .add("date", &ReportSettings::date, "Date of issue of a report, printed as it is written.")
        .add("logo", &ReportSettings::logo, "PNG or JPEG file of the logo at the head of a report.");
}

}  // namespace sunfield
