#pragma once

#include <map>

#include "study/findings.h"

// Sensors by building and by open space.

namespace sunfield {

/// Its name, or else its id.
[[nodiscard]] std::vector<std::string> building_names(const Commission& job);

/// The sensors of each building that has any, by its index or by that of its whole.
[[nodiscard]] std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_building(const Site& site,
                                                                                    const Sensors& sensors,
                                                                                    bool by_whole);

/// The sensors on the ground of each open space that has any.
[[nodiscard]] std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_space(const Site& site,
                                                                                 const Findings& findings);

/// By area.
[[nodiscard]] double mean_over(const Sensors& sensors, std::span<const std::uint32_t> some,
                               const std::function<double(std::size_t)>& value);
[[nodiscard]] double area_of(const Sensors& sensors, std::span<const std::uint32_t> some);

}  // namespace sunfield
