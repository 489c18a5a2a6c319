#pragma once

#include "study/heat/heat_findings.h"

// These functions turn the findings of a heat study into its result. `comparison` is null unless it is a
// design option's.

namespace sunfield {

/// Adds the columns at the sensors that sum up the day.
void add_summary_columns(const HeatFindings& findings, const HeatComparison* comparison, StudyResult& result);

/// Adds a column for each temperature and hour, with the values that it is given.
void add_hourly_columns(const HeatFindings& findings, std::array<HourlyValues, temperatures.size()> values,
                        StudyResult& result);

/// Adds the tables of hours and of materials, and those of readings, or of open spaces and buildings.
void add_heat_tables(const StudyContext& context, const HeatFindings& findings,
                     const HeatComparison* comparison, StudyResult& result);

/// Adds the headlines, before any caveats that the report has. It needs the tables.
void add_heat_headlines(const StudyContext& context, const HeatFindings& findings,
                        const HeatComparison* comparison, StudyResult& result);

/// Adds the maps, and the chart of the day.
void add_heat_drawings(const HeatFindings& findings, const HeatComparison* comparison, StudyResult& result);

/// The hours of each class of stress, as the columns that several tables share.
[[nodiscard]] std::vector<ResultColumn> stress_hour_columns(const HeatFindings& findings);

}  // namespace sunfield
