#pragma once

#include "growth/scenario.h"

namespace sunfield {

inline constexpr std::string_view no_forecast = "A scenario, not a forecast";

/// Returns the main findings of a scenario, as sentences that can each be read alone.
[[nodiscard]] std::vector<std::string> headlines_of(const ScenarioFigures& figures);

[[nodiscard]] std::string describe_hindcast(const std::optional<Hindcast>& past);

[[nodiscard]] std::string hectares(double area_m2);
[[nodiscard]] std::string square_metres(double area_m2);

}  // namespace sunfield
