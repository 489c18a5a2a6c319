#pragma once

#include <filesystem>

#include "export/report/report_document.h"
#include "growth/scenario.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Composes a report that compares the scenarios, which must have their maps of chances and outlive it.
/// `summary` is that of the site which they were grown from.
[[nodiscard]] ReportDocument compose_growth_report(std::span<const GrowthScenario> scenarios,
                                                   const Summary& summary,
                                                   std::span<const std::filesystem::path> inputs,
                                                   std::string_view version, const Settings& settings);

}  // namespace sunfield
