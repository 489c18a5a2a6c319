#pragma once

#include "study/sensors/sensor_tracer.h"
#include "study/solar/annual_sky.h"
#include "study/solar/pv.h"

namespace sunfield {

/// One sensor's year.
struct Irradiation {
    float beam = 0;  ///< In kWh/m2.
    float diffuse = 0;
    float reflected = 0;
    Months by_month{};
    Months yield{};  ///< In kWh for each kWp of panels there.

    [[nodiscard]] float total() const { return beam + diffuse + reflected; }
};

/// Sensors on roofs that have the racks' normal stand in their rows.
[[nodiscard]] bool is_on_rack(const Sensor& sensor, const Racks& racks);

[[nodiscard]] std::vector<Irradiation> irradiate(const SensorTracer& tracer, const Climate& climate,
                                                 const Settings& settings, const Racks& racks);

}  // namespace sunfield
