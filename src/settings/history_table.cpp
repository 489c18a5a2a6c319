#include "settings/section.h"

namespace sunfield {

void add_history(std::vector<Setting>& rows) {
    constexpr Range any_year{earliest_year, latest_year};
    Section(rows, "history.", &Settings::history, Stage::import)
        .add("year", &HistorySettings::year, any_year, "",
             "Takes the site as it stood in this year, by the dates of its buildings. Automatic: after the "
             "last of those dates.")
        .add("real_until", &HistorySettings::real_until, any_year, "",
             "Leaves out the real buildings that were built after this year, and keeps the invented ones. "
             "`sunfield grow` sets it for its pictures. Automatic: none is left out.")
        .stage(Stage::style)
        .add("marked", &HistorySettings::marked,
             "Paints the roofs of the buildings that a growth scenario invented. The legend names the "
             "scenario either way.")
        .add("color", &HistorySettings::color, "Colour of the roofs of invented buildings.")
        .stage(Stage::frame)
        .add("years", &HistorySettings::years,
             "The years through which a film runs, and the ends of the viewers' slider, such as 1950..2014.")
        .add("moment", &HistorySettings::moment, any_year, "",
             "The year that a picture or a viewer shows, which the slider sets. Unlike history.year, it "
             "changes neither the framing nor a study. Automatic: the last.");
    Section(rows, "growth.", &Settings::growth, Stage::study)
        .add("from", &GrowthSettings::from, any_year, "",
             "The year in which a growth scenario starts. Buildings of later years are left out.")
        .add("to", &GrowthSettings::to, any_year, "", "The year in which a growth scenario ends.")
        .add("land", &GrowthSettings::land_ha, {0.01, 1e6}, "ha",
             "Demand for new plots and streets over the whole period. Automatic: the past trend, unless "
             "growth.floor_area is set.")
        .add("floor_area", &GrowthSettings::floor_area_m2, {1, 1e10}, "m²",
             "Demand for added floor area over the whole period, in place of growth.land.")
        .add("sprawl", &GrowthSettings::sprawl, zero_to_one, "",
             "How scattered the growth is: 0 fills the town's gaps and edges first, 0.5 goes on as before, "
             "and 1 leaps into open country.")
        .add("rebuilding", &GrowthSettings::rebuilding, zero_to_one, "",
             "Share of the added floor area that comes from rebuilding old, low buildings higher, as far as "
             "zones or growth.max_height allow that.")
        .add("max_height", &GrowthSettings::max_height_m, {3, 500}, "m",
             "Height to which the town builds outside all zones. Automatic: new buildings are as high as "
             "their neighbours, and none is rebuilt.")
        .add("max_slope", &GrowthSettings::max_slope_deg, {1, 60}, "degrees",
             "Slope above which nothing is built.")
        .add("seed", &GrowthSettings::seed, {0, 1000000000}, "", "Random seed. Change it for another future.")
        .add("runs", &GrowthSettings::runs, {10, 1000}, "",
             "Number of futures from which the map of chances is made.")
        .stage(Stage::import)
        .add("built_classes", &GrowthSettings::built_classes,
             "The values that mean built-up in rasters of land use, such as 21,22,23. Empty: the one that "
             "gains most between the dates.")
        .add("protected_classes", &GrowthSettings::protected_classes,
             "The values of those rasters on which nothing is built, such as that of water.");
}

}  // namespace sunfield
