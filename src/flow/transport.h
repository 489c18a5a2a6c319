#pragma once

#include "flow/flow_state.h"

namespace sunfield {

/// The balance of one quantity that the air carries and mixes.
struct Equation {
    Transported quantity;
    const Field& values;
    float diffusivity = 1;  ///< The quantity's diffusivity over the eddy viscosity.

    /// Fills two arrays that are laid out as one slab. `gain` is what each node gains by all but transport,
    /// and `sink` is how fast that falls as the node's value rises, or `held`.
    std::function<void(int j, float* gain, float* sink)> sources;
};

/// Takes a step toward the steady state in the slabs from `from` up to `to`, and writes the new values to
/// `next`. For a velocity, `coupling` gets the flow through each face that a unit of pressure would drive in
/// such a step. `is_forward` says in which order the slabs are swept.
void advance(const FlowProblem& problem, const FlowState& state, const Equation& equation, int from, int to,
             bool is_forward, Field& next, Field* coupling);

/// Returns how much each layer gains for each cubic metre, in the column in the middle of the domain.
[[nodiscard]] Field imbalance(const FlowProblem& problem, const FlowState& state, const Equation& equation);

}  // namespace sunfield
