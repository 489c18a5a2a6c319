#pragma once

#include "study/sensors/sensor_tracer.h"
#include "study/solar/annual_sky.h"
#include "study/solar/pv.h"

namespace sunfield {

/// The light that one sensor receives in a year, in kWh/m2.
struct Irradiation {
    float beam = 0;  ///< The direct light of the sun.
    float diffuse = 0;
    float reflected = 0;
    Months by_month{};
    Months yield{};  ///< The monthly yield of panels at the sensor, in kWh per kWp.

    [[nodiscard]] float total() const { return beam + diffuse + reflected; }
};

/// Tells whether a sensor stands in a row of racks, which is so if it is on a roof and has the racks' normal.
[[nodiscard]] bool is_on_rack(const Sensor& sensor, const Racks& racks);

/// Traces a year of sun, sky and reflected light, and returns the totals of each of the tracer's sensors.
[[nodiscard]] std::vector<Irradiation> irradiate(const SensorTracer& tracer, const Climate& climate,
                                                 const Settings& settings, const Racks& racks);

}  // namespace sunfield
