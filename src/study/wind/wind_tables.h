#pragma once

#include "study/wind/wind_findings.h"

namespace sunfield {

/// Adds the tables of the open spaces and of the buildings' roofs, with their rows and their areas.
void start_area_tables(const StudyContext& context, StudyResult& result);

/// Adds the table of how each flow settled, and the warning and the caveat if any did not.
void add_directions(const WindFindings& findings, StudyResult& result);

/// Adds the table with a row for each of the user's points and each direction.
void add_readings(const WindFindings& findings, StudyResult& result);

}  // namespace sunfield
