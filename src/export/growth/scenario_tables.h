#pragma once

#include "export/results/result_tables.h"
#include "growth/scenario.h"
#include "sunfield/input.h"

namespace sunfield {

/// Returns the buildings, and then the streets and the plots if there are any. The buildings are the invented
/// ones, after the real ones if `with_real`. The scenario must outlive the tables.
[[nodiscard]] std::vector<FileTable> tables_of(const GrowthScenario& scenario, bool with_real);

/// Returns a row for each year of each scenario. The scenarios must outlive it.
[[nodiscard]] FileTable table_of_years(std::span<const GrowthScenario> scenarios);

/// Returns inputs that add what the scenario invents to the site that it was grown from. They say what its
/// GeoPackage says.
[[nodiscard]] std::vector<Input> inputs_of(const GrowthScenario& scenario);

/// Writes the map of chances atomically, as a GeoTIFF.
void write_chances(const std::filesystem::path& path, const GrowthScenario& scenario);

}  // namespace sunfield
