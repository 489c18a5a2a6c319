#pragma once

#include "study/context.h"
#include "study/sensors/sensor_tracer.h"

namespace sunfield {

/// Returns the fraction of light that reaches each sensor from one direction, given as east, north and up. It
/// is 0 behind a building, the terrain or the sensor's own face, and between 0 and 1 through trees in leaf.
[[nodiscard]] std::vector<float> trace_direction(const StudyContext& context, const SensorTracer& tracer,
                                                 glm::dvec3 direction);

}  // namespace sunfield
