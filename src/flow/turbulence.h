#pragma once

#include "flow/transport.h"

namespace sunfield {

/// The k-epsilon model with a realizability bound, laws for rough walls and terms for foliage.
class Turbulence {
public:
    /// Pointers to one slab of every field that the model reads, and the range of its real rows.
    struct Slab {
        const float* volume;
        const float* foliage;
        const float* friction;
        const float* wall_depth;
        const float* wall_nearness;
        const float* strain;
        const float* speed;
        const float* energy;
        const float* dissipation;
        const float* viscosity;
        std::ptrdiff_t from;
        std::ptrdiff_t to;
    };

    /// Both arguments must outlive this object.
    Turbulence(const FlowProblem& problem, FlowState& state);

    /// Works out the strain of the mean flow in a slab. The equations of that slab, and `close`, need it.
    void find_strain(int j);

    [[nodiscard]] Equation energy_equation() const;

    /// The dissipation follows the energy of this step, since the two would oscillate if it lagged.
    [[nodiscard]] Equation dissipation_equation(const Field& new_energy) const;

    /// Works out the state's viscosity and resistance from its turbulence.
    void close();

private:
    [[nodiscard]] Slab slab(int j, const Field& energies) const;

    const FlowProblem& problem_;
    FlowState& state_;
    /// The force of a cell's walls on its air, for each m/s of its speed and each m/s of the friction
    /// velocity.
    Field friction_;
    Field wall_depth_;     ///< The volume of a cell over the area of its walls.
    Field wall_nearness_;  ///< One over the mixing length at the centre of a cell with walls, or 0.
    Field strain_;         ///< The size of the strain rate tensor, in 1/s.
    Field speed_;
};

}  // namespace sunfield
