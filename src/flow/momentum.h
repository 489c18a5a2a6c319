#pragma once

#include "flow/transport.h"

namespace sunfield {

/// Returns the balance of momentum along an axis. It refers to both arguments.
[[nodiscard]] Equation momentum_equation(const FlowProblem& problem, const FlowState& state, int axis);

/// On a grid that follows hills, level air crosses the layers. The first function works out `crossing` from
/// the velocity, and the second the vertical velocity from `crossing`.
void find_crossing(const FlowProblem& problem, FlowState& state);
void find_vertical(const FlowProblem& problem, FlowState& state);

}  // namespace sunfield
