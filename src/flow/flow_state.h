#pragma once

#include "flow/flow_domain.h"
#include "flow/inflow.h"

namespace sunfield {

/// The unknowns of a flow, on a staggered grid. Pressure is divided by the density of air.
struct FlowState {
    std::array<Field, 3> velocity;  ///< Each component, on the cells' lower faces on its axis.
    /// The velocity across the layers of a grid that follows hills. It is empty on level ground, where the
    /// vertical velocity serves.
    Field crossing;
    Field pressure;
    Field energy;       ///< The turbulent kinetic energy k.
    Field dissipation;  ///< Its rate of dissipation, epsilon.

    // These follow from the fields above.
    Field viscosity;   ///< The eddy viscosity, in m2/s.
    Field resistance;  ///< The force of walls and leaves on a cell's air for each m/s of its speed, in m3/s.

    /// Returns the velocity that carries air through the faces on an axis.
    [[nodiscard]] const Field& carrier(int axis) const {
        return axis == 2 && !crossing.empty() ? crossing : velocity.at(axis);
    }
};

/// The five quantities that are transported. The first three are the velocity's components.
enum Transported : std::uint8_t { along_x, along_y, upward, energy, dissipation };
inline constexpr int transported_count = 5;

/// A sink of this value marks a node that is not solved.
inline constexpr float held = -1;

/// One wind on one domain, with the tables that the solver's loops read.
struct FlowProblem {
    /// `toward` is the unit vector along which the wind blows, in the grid's axes.
    FlowProblem(const FlowDomain& air, const Inflow& inflow, glm::dvec2 toward);

    /// Returns the undisturbed flow, stopped dead inside the buildings.
    [[nodiscard]] FlowState undisturbed() const;

    /// Sets the ghosts and the boundary's faces: to the inflow at the top and where the wind enters or passes
    /// along, and to their neighbours' values at an outlet.
    void set_boundary(Transported quantity, Field& values) const;

    /// Gives the first ghosts at the sides and the top the values of their neighbours.
    void extend_outward(Field& values) const;

    /// Marks the nodes of a slab that `set_boundary` sets, and that are therefore not solved, as `held`.
    void hold_boundary(Transported quantity, int j, float* sink) const;

    /// Returns the first and the last index on a level axis at which a quantity is solved.
    [[nodiscard]] glm::ivec2 solved(Transported quantity, int axis) const;

    const FlowDomain& domain;
    const FieldLayout& layout;
    double roughness_m;
    float caution =
        1;  ///< Multiplies the inertia of every node. More makes the iteration slower and steadier.

    /// For x and then y, whether the low and the high side is an outlet, at which the pressure is zero.
    std::array<std::array<bool, 2>, 2> is_outlet{};

    std::array<Field, 3> inverse_widths;       ///< For each axis, by the cell's index on it.
    std::array<Field, 3> inverse_last_widths;  ///< The same for the cell before.
    std::array<Field, 3> inverse_gaps;

    std::array<Field, transported_count> profiles;  ///< The inflow's value in each layer.
    /// The source for each layer, per cubic metre, that makes the inflow an exact solution over empty ground.
    /// It stands for the weather that drives the wind, and acts only outside the built ground.
    std::array<Field, transported_count> upkeep;
};

}  // namespace sunfield
