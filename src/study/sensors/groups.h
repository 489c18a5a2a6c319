#pragma once

#include <map>

#include "study/result.h"

// These functions group sensors by building and by open space, and sum over the groups.

namespace sunfield {

/// Lists sensors by the index of the building or open space that they lie on.
using SensorGroups = std::map<std::size_t, std::vector<std::uint32_t>>;

/// Groups the sensors by feature, or `by_group` under the main feature of each building. A building in the
/// region that has no sensor has an empty group, unless the study leaves out roofs and facades.
[[nodiscard]] SensorGroups sensors_by_building(const Site& site, const StudyResult& result, bool by_group);

/// Groups the sensors on the ground by open space. A space in the region that has no sensor has an empty
/// group, unless the study leaves out the ground.
[[nodiscard]] SensorGroups sensors_by_space(const Site& site, const StudyResult& result);

/// Returns those of the sensors that lie on one kind of surface.
[[nodiscard]] std::vector<std::uint32_t> those_on(Surface surface, const Sensors& sensors,
                                                  std::span<const std::uint32_t> some);

/// Returns the area-weighted mean of `value` over the sensors in `some`, or NaN if there are none.
[[nodiscard]] double mean_over(const Sensors& sensors, std::span<const std::uint32_t> some,
                               const std::function<double(std::size_t)>& value);
[[nodiscard]] double area_of(const Sensors& sensors, std::span<const std::uint32_t> some);

}  // namespace sunfield
