#include "study/wind/exceedance.h"

#include <algorithm>

namespace sunfield {

float effective_speed(const FlowSample& sample, bool counts_gusts) {
    constexpr float peak_factor = 3.5F;
    constexpr float gust_over_mean = 1.85F;
    const float gust = glm::length(sample.velocity) + peak_factor * std::sqrt(2 * sample.energy / 3);
    return counts_gusts ? std::max(sample.scalar_speed(), gust / gust_over_mean) : sample.scalar_speed();
}

LocalClimate::LocalClimate(std::span<const SectorClimate> sectors, std::span<const glm::vec2> ratios) {
    parts_.reserve(2 * sectors.size());
    for (std::size_t n = 0; n < sectors.size(); ++n) {
        const SectorClimate& sector = sectors[n];
        const double bare = ratios[n].x == ratios[n].y ? 0 : sector.bare_share;
        for (const auto& [share, ratio] : {std::pair(1 - bare, ratios[n].x), {bare, ratios[n].y}}) {
            if (share * sector.share > 1e-9 && ratio > 0) {
                parts_.push_back({static_cast<float>(share * sector.share),
                                  static_cast<float>(std::log(sector.scale_m_s * ratio)),
                                  static_cast<float>(sector.shape)});
            }
        }
    }
}

glm::dvec2 LocalClimate::share_over(double log_speed) const {
    glm::dvec2 sum(0);
    for (const Part& part : parts_) {
        const float power =
            std::exp(std::min(part.shape * (static_cast<float>(log_speed) - part.log_scale), 4.0F));
        const float share = part.share * std::exp(-power);
        sum += glm::dvec2(share, share * power * part.shape);
    }
    return sum;
}

double LocalClimate::percent_over(double speed_m_s) const {
    return 100 * share_over(std::log(speed_m_s)).x;
}

// This is Newton's method on the logarithms, kept within a bracket.
double LocalClimate::speed_exceeded(double percent) const {
    if (parts_.empty()) {
        return 0;
    }
    double here = std::ranges::max(parts_, {}, &Part::log_scale).log_scale;
    double low = here - 12;
    double high = here + 3;
    for (int step = 0; step < 40; ++step) {
        const glm::dvec2 over = share_over(here);
        const double miss = std::log(100 * over.x / percent);
        if (std::abs(miss) < 1e-3) {
            break;
        }
        (miss > 0 ? low : high) = here;
        const double next = here + miss * over.x / over.y;
        here = next > low && next < high ? next : (low + high) / 2;
    }
    return std::exp(here);
}

}  // namespace sunfield
