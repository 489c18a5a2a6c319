#pragma once

#include "flow/pressure.h"
#include "flow/turbulence.h"

namespace sunfield {

/// A flow to start from, which may be on another grid. With no domain, it stands for the undisturbed wind.
struct FlowGuess {
    const FlowDomain* domain = nullptr;
    FlowState state{};
};

/// Iterates one wind on one grid toward the steady state, by SIMPLEC.
class FlowSolver {
public:
    /// `domain` must outlive the solver. `FlowProblem` explains `toward` and `caution`.
    FlowSolver(const FlowDomain& domain, const Inflow& inflow, glm::dvec2 toward, FlowGuess guess = {},
               float caution = 1);

    FlowSolver(const FlowSolver&) = delete;
    FlowSolver& operator=(const FlowSolver&) = delete;

    void iterate();

    /// Corrects the velocity once more toward a balance of mass.
    void project(bool moves_pressure);

    /// Returns the sum of what each cell gains or loses of mass, as a share of what enters the domain.
    [[nodiscard]] double mass_error() const;

    [[nodiscard]] const FlowState& state() const { return state_; }

    /// Gives up the state, after which the solver cannot be used.
    [[nodiscard]] FlowGuess release() { return {&problem_.domain, std::move(state_)}; }

private:
    FlowProblem problem_;
    FlowState state_;
    Turbulence turbulence_;
    PressureSolver pressure_;
    std::array<Field, 3> next_;
    int iterations_ = 0;
};

}  // namespace sunfield
