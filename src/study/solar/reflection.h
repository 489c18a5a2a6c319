#pragma once

#include "study/sensors/sensors.h"
#include "study/solar/annual_sky.h"

namespace sunfield {

/// The year's light that reaches a sensor after one or two diffuse bounces, by following paths with Embree.
/// They pass through trees.
class Reflection {
public:
    Reflection(const TraceScene& casters, const WeatherYear& year, const AnnualSky& light, double albedo,
               int paths);

    /// In kWh/m2. It depends on nothing but the sensor, so any thread may ask.
    [[nodiscard]] float at(const Sensor& sensor) const;

private:
    /// An estimate of the sun and sky on a surface, from one ray that `u` draws by its energy.
    [[nodiscard]] float direct(glm::vec3 place, glm::vec3 normal, double u) const;

    const TraceScene& casters_;
    std::vector<glm::vec3> directions_;  ///< Each stands for the same energy.
    float energy_ = 0;                   ///< Of them all.
    float albedo_;
    int paths_;
};

}  // namespace sunfield
