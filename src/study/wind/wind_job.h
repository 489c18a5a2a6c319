#pragma once

#include "flow/grid_plan.h"
#include "flow/inflow.h"
#include "study/context.h"
#include "study/wind/wind_rose.h"
#include "study/wind/wind_rule.h"

namespace sunfield {

/// The wind from one direction, as it approaches the site.
struct Approach {
    double from_deg = 0;
    Inflow inflow;
    double station_m_s = 0;    ///< The speed at the weather station that gives this inflow.
    bool is_pictured = false;  ///< Whether its whole field is kept, for streamlines, sections and ParaView.
};

/// All that is decided about a wind study before any flow is solved. It is the same for every design option.
struct WindJob {
    std::vector<WindRule> rules;
    std::optional<WindRose> rose;  ///< With a rose, there is an approach for each of its sectors.
    std::vector<Approach> approaches;
    std::vector<bool> bare_trees;  ///< For each state of the trees that is solved, whether they are leafless.
    Footprint area;                ///< The ground that is studied.
    GridPlan plan;
    Assignments parameters;  ///< What was decided, for the report.
};

/// Throws InputError for a job that cannot be done, or whose grid would be too large.
[[nodiscard]] WindJob plan_wind_job(const StudyContext& context);

/// Plans the wind from one direction over some ground, for another study. Unless `airflow.cell` is set, the
/// grid has about `usual_cells`.
[[nodiscard]] WindJob plan_one_wind(const StudyContext& context, Footprint ground, double from_deg,
                                    double usual_cells);

/// Returns the directions of a list such as "225,W". Throws InputError if it is none.
[[nodiscard]] std::vector<double> directions_in(std::string_view list);

/// Throws InputError for what can be found wrong with a wind study before any data is read.
void check_wind(const StudyRequest& request);

/// Returns the nearest of the 16 points of the compass, such as "SSW".
[[nodiscard]] const char* compass_point(double from_deg);

}  // namespace sunfield
