#pragma once

#include "study/heat/heat_findings.h"
#include "study/heat/neighbourhood.h"
#include "study/heat/street_flow.h"

namespace sunfield {

/// One state of a site, with what a design option's run takes from the existing site's.
struct SimulatedHeat {
    HeatFindings findings;
    const LoadedScene* loaded = nullptr;
    std::shared_ptr<const Neighbourhood> neighbourhood{};
    /// With no solved flow: for each hour, the heat that the air gains in each neighbourhood, in W/m2.
    std::vector<Grid<float>> spread_heat{};
    std::optional<WindJob> job{};
    std::shared_ptr<const StreetFlow> flow{};
    /// With a solved flow: for each hour, the air's temperature where the flow's own excess is zero.
    std::vector<float> inflow_c{};
};

/// The air warms by a kelvin for each so many W/m2 that a neighbourhood gives it, in the quick estimate.
inline constexpr float air_coupling_w_m2_k = 100;

/// This fraction of the sunlight that a crown stops becomes heat in the air. The rest is reflected, radiated
/// or transpired.
inline constexpr float leaf_heat_share = 0.25F;

/// Finds the temperatures at the result's sensors, and tells its report what was assumed. `existing` is the
/// existing site's simulation if this is a design option's, and otherwise null.
[[nodiscard]] SimulatedHeat simulate_heat(const StudyContext& context, const TraceScene& casters,
                                          std::span<const HeatSpell> spells, const SimulatedHeat* existing,
                                          StudyResult& result);

}  // namespace sunfield
