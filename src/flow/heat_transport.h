#pragma once

#include <span>

#include "flow/flow_field.h"

namespace sunfield {

/// The heat that enters the air for a time, and what stirs the air then.
struct HeatRelease {
    float wind = 1;  ///< The wind, as a multiple of the one that was solved. It must be above 0.
    /// The mean heat flux from below in K m/s, which is W/m2 over the air's heat capacity. It drives free
    /// convection.
    float surface_flux = 0;
    std::vector<float> sources;  ///< The heat that each kept cell gains, in K m3/s.
};

/// The steady state of the air under one release of heat.
struct WarmedAir {
    std::vector<float> excess_k;  ///< How much warmer each kept cell is than the air that comes in.
    double given = 0;             ///< The sum of the sources, in K m3/s.
    double carried_out = 0;       ///< The heat that the wind takes through the domain's faces.
    bool has_settled = false;
};

/// Carries heat through a solved flow, as a passive scalar. Convection is upwind, and the eddies of the wind
/// and of free convection mix it.
class HeatTransport {
public:
    /// `cells` must keep every open cell of the domain. None of the arguments need outlive this object.
    HeatTransport(const FlowDomain& domain, const FlowState& state, const KeptCells& cells);

    /// Solves for each release, on all cores. `release` is called once for each number below `count`, and
    /// `take` is given its result.
    void solve(std::size_t count, const std::function<HeatRelease(std::size_t)>& release,
               const std::function<void(std::size_t, const WarmedAir&)>& take) const;

    /// How one cell exchanges air with its six neighbours. Those before it in the list of cells come first.
    struct Row {
        std::array<std::int32_t, 6> neighbours{};  ///< A closed face has the cell itself, with no exchange.
        std::array<float, 6> forced{};             ///< What the wind brings from each neighbour, in m3/s.
        std::array<float, 6> free{};  ///< The same for free convection, for each unit of its velocity scale.
        float forced_loss = 0;        ///< What the wind takes to all neighbours, and out of the domain.
        float free_loss = 0;
    };

private:
    std::vector<Row> rows_;
    std::vector<std::pair<std::int32_t, float>>
        outlets_;  ///< The cells that air leaves the domain from, with its flow.
};

}  // namespace sunfield
