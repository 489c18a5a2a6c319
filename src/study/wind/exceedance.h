#pragma once

#include <span>

#include "flow/flow_field.h"
#include "study/wind/wind_rose.h"

namespace sunfield {

/// Returns the speed by which a place is judged: the scalar mean, or with `counts_gusts` the gust's
/// equivalent mean if that is greater.
[[nodiscard]] float effective_speed(const FlowSample& sample, bool counts_gusts);

/// The distribution of the wind's speed at one place over one period.
class LocalClimate {
public:
    /// For each sector, `ratios` has the place's speed over the station's with trees in leaf, and with bare
    /// ones.
    LocalClimate(std::span<const SectorClimate> sectors, std::span<const glm::vec2> ratios);

    /// Returns the percentage of hours in which the wind there is faster than a speed.
    [[nodiscard]] double percent_over(double speed_m_s) const;

    /// Returns the speed that is exceeded in a percentage of hours.
    [[nodiscard]] double speed_exceeded(double percent) const;

private:
    /// One Weibull distribution of the mixture.
    struct Part {
        float share;
        float log_scale;
        float shape;
    };

    /// Returns the share of hours over a speed, and how fast it falls with the speed's logarithm.
    [[nodiscard]] glm::dvec2 share_over(double log_speed) const;

    std::vector<Part> parts_;
};

}  // namespace sunfield
