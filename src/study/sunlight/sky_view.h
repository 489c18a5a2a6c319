#pragma once

#include "study/sensors/sensor_tracer.h"
#include "study/solar/weather_year.h"

namespace sunfield {

using Values = std::vector<float>;

inline constexpr const char* sky_method =
    "The sky is sampled in 2,304 directions. The sky view factor weighs them by their cosine to the sensor's "
    "normal. The sky component is the direct light of a CIE "
    "overcast sky, as a share of that on open level ground; an open wall has 39.6%. Any trees that count are "
    "in leaf.";
inline constexpr const char* probable_sun_method =
    "Probable sunlight hours are those in which the weather file has at least 120 W/m2 of direct light, as a "
    "share of what an open site gets in the year. Winter lies between the equinoxes.";

struct SkyView {
    Values factor;  ///< The cosine-weighted sky view factor: 1 on open level ground, and 0.5 on an open wall.

    /// The light of a CIE overcast sky, as a percentage of that on open level ground. On a wall it is the
    /// vertical sky component (VSC).
    Values component_pct;
};

/// Traces each sensor's view of the sky in each scenario, with the trees in leaf.
[[nodiscard]] ByScenario<SkyView> trace_sky(const SensorTracer& tracer, const Foliage& foliage,
                                            std::span<const Scenario> scenarios);

/// Annual probable sunlight hours (APSH), as percentages of the hours in which an open site has sunshine.
struct ProbableSun {
    Values year_pct;
    Values winter_pct;  ///< The winter hours, between the equinoxes, as a percentage of the whole year's.
};

[[nodiscard]] ByScenario<ProbableSun> trace_probable_sun(const SensorTracer& tracer, const Climate& climate,
                                                         const Foliage& foliage,
                                                         std::span<const Scenario> scenarios);

}  // namespace sunfield
