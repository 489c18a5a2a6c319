#pragma once

#include "flow/flow_field.h"
#include "scene/streaks.h"

namespace sunfield {

/// Follows the mean wind forward and backward from a place, for at most `reach_m` each way and for as long as
/// `holds` accepts the plan position. Points lie `step_m` apart. The line is empty if the place is not open.
[[nodiscard]] Streamline streamline_through(const FlowField& field, glm::dvec3 place, double step_m,
                                            double reach_m, const std::function<bool(glm::dvec2)>& holds);

}  // namespace sunfield
