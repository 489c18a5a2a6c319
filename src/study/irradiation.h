#pragma once

#include "study/panels.h"
#include "study/tracing.h"
#include "study/year_of_light.h"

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

[[nodiscard]] std::vector<Irradiation> irradiate(const Tracing& tracing, const Climate& climate,
                                                 const Settings& settings, const Racks& racks);

}  // namespace sunfield
