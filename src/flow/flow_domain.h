#pragma once

#include "flow/flow_grid.h"
#include "scene/scene.h"

namespace sunfield {

/// Says which state of a site stands in the wind.
struct Obstacles {
    const Scene& scene;
    bool is_before = false;  ///< Whether the proposal is left out, and what it replaces is put back.
    /// The drag coefficient times the leaf area density of crowns, per metre. Zero leaves those trees out.
    double broadleaf_drag = 0;
    double conifer_drag = 0;
    /// The other states that are compared with this one. The ground is equally rough in them all.
    std::vector<const Scene*> others{};
};

/// A grid with its place on the terrain.
struct FlowFrame {
    FlowGrid grid;
    FieldLayout layout;
    Field ground_z;  ///< For each column, the z of the grid's floor, which is the terrain with its cliffs
                     ///< eased.
    bool has_relief = false;

    /// Returns the index of a column in a field that has one value for each.
    [[nodiscard]] std::ptrdiff_t column(int i, int j) const { return i + j * layout.strides[2]; }

    /// Returns a place of the site in the grid's axes, with its height above the grid's floor.
    [[nodiscard]] glm::dvec3 in_grid(glm::dvec3 place) const;

    /// Returns the z of the grid's floor at a place in the grid's axes.
    [[nodiscard]] double floor_z(glm::dvec2 place) const;
};

/// The air of a site on one grid: how much of each cell and each face is open.
struct FlowDomain : FlowFrame {
    std::array<Field, 3> areas;  ///< The open area of each cell's lower face on each axis, in m2.
    Field volumes;               ///< The open volume, in m3.
    Field foliage;               ///< The drag coefficient times the leaf area in each cell, in m2.
    /// For each column, from 0 to 1, how far it is among buildings that the grid resolves. The rest of the
    /// ground has the inflow's roughness, which stands for whatever is built or grows there.
    Field built;
};

/// Returns a domain with nothing in it, on level ground.
[[nodiscard]] FlowDomain empty_domain(const FlowGrid& grid);

/// Cuts the buildings, the cliffs and the trees into the grid. Pockets that no air can reach are filled.
/// Buildings count as resolved in cells up to `resolved_m` wide. A coarser grid takes its floor from the
/// `finest`, so that both have the same hills.
[[nodiscard]] FlowDomain make_domain(const FlowGrid& grid, const Obstacles& obstacles, double resolved_m,
                                     const FlowFrame* finest = nullptr);

}  // namespace sunfield
