#pragma once

#include "study/sensors/sensor_tracer.h"
#include "study/solar/weather_year.h"

namespace sunfield {

using Values = std::vector<float>;

inline constexpr const char* sky_method =
    "The sky is sampled in 2,304 directions. The sky view factor weighs them by their cosine to the sensor's "
    "normal. The sky component is the direct light of a CIE "
    "overcast sky, as a share of that on open level ground; an open wall has 39.6%. Trees are in leaf.";
inline constexpr const char* probable_sun_method =
    "Probable sunlight hours are those in which the weather file has at least 120 W/m2 of direct light, as a "
    "share of what an open site gets in the year. Winter lies between the equinoxes.";

struct SkyView {
    Values factor;         ///< Cosine-weighted: 1 on open level ground, and 0.5 on an open wall.
    Values component_pct;  ///< Of the light of a CIE overcast sky on open level ground. On a wall, the
                           ///< vertical sky component.
};

/// Trees are in leaf.
[[nodiscard]] ByScenario<SkyView> trace_sky(const SensorTracer& tracer, const Foliage& foliage,
                                            std::span<const Scenario> scenarios);

/// Shares of the hours in which the weather has sunshine on an open site.
struct ProbableSun {
    Values year_pct;
    Values winter_pct;  ///< Between the equinoxes, of the same total.
};

[[nodiscard]] ByScenario<ProbableSun> trace_probable_sun(const SensorTracer& tracer, const Climate& climate,
                                                         const Foliage& foliage,
                                                         std::span<const Scenario> scenarios);

}  // namespace sunfield
