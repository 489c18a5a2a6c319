#pragma once

#include <cmath>
#include <memory>

#include "flow/flow_state.h"

namespace sunfield {

/// The mean wind at one place.
struct FlowSample {
    glm::vec3 velocity{0};  ///< In the site's axes, in m/s. It is NaN where the grid has no air nearby.
    float energy = 0;       ///< The turbulent kinetic energy k, in m2/s2.

    /// Returns the root of the mean square of the speed, which is about what a person or a cup anemometer
    /// feels.
    [[nodiscard]] float scalar_speed() const { return std::sqrt(glm::dot(velocity, velocity) + 2 * energy); }
};

/// Those open cells of a domain whose wind is kept once a solver has gone.
struct KeptCells {
    /// Keeps the open cells that `wants` accepts.
    KeptCells(const FlowDomain& domain, const std::function<bool(glm::ivec3 cell)>& wants);

    /// A kept cell near some place, with its weight in an interpolation there.
    struct Corner {
        std::int32_t slot = 0;
        float weight = 0;
    };

    /// Returns the kept cells around a place of the site. Their weights add up to 1, or are all 0 if there is
    /// no air nearby.
    [[nodiscard]] std::array<Corner, 8> corners_at(glm::dvec3 place) const;

    FlowFrame frame;
    std::vector<std::int32_t> slots;  ///< For each cell, its place in a list of those that are kept, or -1.
    std::vector<float> open;          ///< The share of each kept cell that is open.
};

/// Tells whether a cell is needed for the wind up to `height_m` above the ground, a roof or a terrace.
[[nodiscard]] bool is_near_floor(const FlowDomain& domain, glm::ivec3 cell, double height_m);

/// One wind in some cells of a domain.
struct FlowField {
    std::shared_ptr<const KeptCells> cells;
    std::vector<FlowSample> samples;

    /// Takes the wind from a solver's state. With a `weight` under 1, it is blended into what is here.
    void take(const FlowDomain& domain, const FlowState& state, float weight = 1);

    /// Interpolates between the kept cells around a place of the site.
    [[nodiscard]] FlowSample at(glm::dvec3 place) const;

    /// Tells whether a place lies in a kept cell that is at least half open.
    [[nodiscard]] bool is_open(glm::dvec3 place) const;
};

}  // namespace sunfield
