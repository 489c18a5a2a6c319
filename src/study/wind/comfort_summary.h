#pragma once

#include "study/wind/wind_findings.h"

namespace sunfield {

/// The sensors' columns under one rule.
struct JudgedWind {
    const WindRule& rule;
    std::string suffix;                 ///< What the rule adds to the names of its columns.
    std::string by_rule;                ///< What it adds to their labels.
    std::vector<ResultColumn> comfort;  ///< This and `safety` have a column for each state of the site.
    std::vector<ResultColumn> safety;
    std::vector<ResultColumn> seasons;  ///< The comfort in each season, on the site as it will be.
    std::vector<ResultColumn> others;
};

/// Adds a rule's headlines and maps, and its columns in the tables of the site, its open spaces and its
/// roofs.
void summarise_comfort(const WindFindings& findings, const JudgedWind& judged, StudyResult& result);

}  // namespace sunfield
