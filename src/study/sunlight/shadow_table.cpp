#include "study/sunlight/shadow_table.h"

#include <fmt/format.h>

#include "core/cells.h"

namespace sunfield {
namespace {

std::string note_on(const ShadowPlan& plan, bool is_new) {
    if (plan.altitude_deg <= 0) {
        return "The sun is down.";
    }
    if (!is_new) {
        return plan.existing_runs_off
                   ? "It is measured only around what the plan shows, and the site has more beyond that."
                   : "";
    }
    if (plan.runs_off) {
        return "It goes on beyond what was measured, so its whole area is larger.";
    }
    return plan.is_cropped ? "The sheet does not show all of it." : "";
}

}  // namespace

ResultTable shadow_table(const ShadowSheets& sheets) {
    ResultTable table{SubjectKind::shadow};
    std::vector<std::string> dates;
    std::vector<std::string> times;
    std::vector<std::string> kinds;
    std::vector<std::string> notes;
    ResultColumn azimuths{"sun_azimuth_deg", "Sun's azimuth", units::degrees, 1};
    ResultColumn altitudes{"sun_altitude_deg", "Sun's altitude", units::degrees, 1};
    ResultColumn areas{"area_m2", "Area", units::square_metres, 1};
    ResultColumn ground_areas{"ground_area_m2", "On the ground", units::square_metres, 1};
    for (const ShadowPlan& plan : sheets.plans) {
        for (const bool is_new : {false, true}) {
            dates.push_back(plan.date);
            times.push_back(plan.time);
            kinds.emplace_back(is_new ? "new" : "existing");
            notes.push_back(note_on(plan, is_new));
            table.rows.push_back({.subject = table.rows.size(),
                                  .name = fmt::format("{} {} {}", plan.date, plan.time, kinds.back()),
                                  .position = {plan.date + "T" + plan.time}});
            table.outlines.push_back(is_new ? plan.added : plan.existing);
            azimuths.numbers.push_back(static_cast<float>(plan.azimuth_deg));
            altitudes.numbers.push_back(static_cast<float>(plan.altitude_deg));
            const bool is_night = !is_new && plan.altitude_deg <= 0;
            areas.numbers.push_back(is_night ? no_value : static_cast<float>(area(table.outlines.back())));
            ground_areas.numbers.push_back(is_new ? static_cast<float>(plan.added_on_ground_m2) : no_value);
        }
    }
    table.columns = {text_column("date", "Day", dates, ColumnRole::date),
                     text_column("time", "Time", times),
                     text_column("kind", "Kind", kinds, ColumnRole::identity),
                     text_column("clock", "Clock", std::vector(dates.size(), sheets.clock_name)),
                     azimuths,
                     altitudes,
                     areas,
                     ground_areas,
                     text_column("measured_note", "Note", notes, ColumnRole::note)};
    // A report has the sheets and a headline for each plan, which say all of this.
    for (ResultColumn& column : table.columns) {
        column.is_detail = true;
    }
    return table;
}

}  // namespace sunfield
