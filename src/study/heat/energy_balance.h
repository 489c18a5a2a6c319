#pragma once

#include "study/heat/heat_spells.h"
#include "study/heat/slab.h"
#include "study/heat/views.h"

namespace sunfield {

/// How the air at a patch or a person differs from that at the weather station.
struct LocalAir {
    float island = 0;      ///< The factor of the heat island, which comes from the form of the neighbourhood.
    float wind_ratio = 0;  ///< The solved wind's speed there over the station's, or NaN if there is none.
};

/// All that an energy balance is made from.
struct HeatedSite {
    const StudyContext& context;
    const TraceScene& casters;
    const ThermalMaterials& materials;
    const SurfacePatches& patches;
    const Sensors& people;  ///< The places where the mean radiant temperature is wanted.
    std::span<const LocalAir> at_patches;
    std::span<const LocalAir> at_people;
};

/// The means over one hour.
struct HourMeans {
    std::vector<float> surface_c;      ///< For each patch.
    std::vector<float> sunlight_w_m2;  ///< The sunlight that arrives at each patch.
    std::vector<float> sensible_w_m2;  ///< The heat that each patch gives to the air.
    std::vector<float> tmrt_c;         ///< For each person.
};

/// Follows the temperatures of the patches through the spells, and calls `take` after each studied hour.
void balance_energy(const HeatedSite& site, std::span<const HeatSpell> spells,
                    const std::function<void(const HourMeans&)>& take);

/// Returns the temperature of the rooms: the mean of the outdoor air, but heated to at least 20 C.
[[nodiscard]] float indoor_c(const HeatDay& day);

/// The thermal resistance between the outer leaf of a wall or a roof and the room, in m2K/W.
inline constexpr double insulation_resistance = 2;

}  // namespace sunfield
