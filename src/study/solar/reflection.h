#pragma once

#include "study/sensors/sensors.h"
#include "study/solar/annual_sky.h"

namespace sunfield {

/// Estimates the year's light that reaches a sensor after one or two diffuse bounces, by path tracing with
/// Embree. The paths pass through trees.
class Reflection {
public:
    Reflection(const TraceScene& casters, const WeatherYear& year, const AnnualSky& light, double albedo,
               int paths);

    /// Returns the reflected light in kWh/m2. It depends only on the sensor, so any thread may call it.
    [[nodiscard]] float at(const Sensor& sensor) const;

private:
    /// Estimates the sun and sky light on a surface from one ray. `u`, from 0 to 1, picks the ray in
    /// proportion to its energy (importance sampling).
    [[nodiscard]] float direct(glm::vec3 place, glm::vec3 normal, double u) const;

    const TraceScene& casters_;
    std::vector<glm::vec3> directions_;  ///< Directions to the sun and sky, each of equal energy.
    float energy_ = 0;                   ///< The energy of all the directions together, in kWh/m2.
    float albedo_;
    int paths_;
};

}  // namespace sunfield
