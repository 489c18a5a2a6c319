#pragma once

#include "study/impact/impact_findings.h"

namespace sunfield {

/// Adds the table of all the places that the rule judges, each with the figures that decide its verdict, and
/// names the guessed heights that those verdicts rely on. The tables of buildings and spaces must be there.
void add_verdict_table(const ImpactFindings& findings, StudyResult& result);

}  // namespace sunfield
