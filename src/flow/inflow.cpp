#include "flow/inflow.h"

#include <algorithm>
#include <cmath>

namespace sunfield {

namespace {

/// The roughness lengths of a calm sea and of a city's centre.
constexpr double smoothest_m = 2e-4;
constexpr double roughest_m = 2;

}  // namespace

Inflow Inflow::logarithmic(double roughness_m, double speed_m_s, double at_height_m) {
    constexpr double top_m = 1e4;
    const double friction_m_s = von_karman * speed_m_s / std::log1p(at_height_m / roughness_m);
    Inflow inflow;
    inflow.roughness_m_ = roughness_m;
    inflow.rows_ = {{top_m, friction_m_s / von_karman * std::log1p(top_m / roughness_m),
                     friction_m_s * friction_m_s / stress_per_energy}};
    return inflow;
}

// As in the AIJ's guidelines, the friction velocity comes from k at the lowest height, and the roughness from
// the logarithmic law there. With no k, it comes from that law between the lowest and the highest rows.
Inflow Inflow::measured(const InflowTable& table) {
    const InflowRow& low = table.front();
    const double rise =
        (table.back().speed_m_s - low.speed_m_s) / std::log(table.back().height_m / low.height_m);
    const double friction_m_s = low.energy_m2_s2 > 0 ? std::sqrt(stress_per_energy * low.energy_m2_s2)
                                                     : von_karman * std::max(rise, 0.05 * low.speed_m_s);
    Inflow inflow;
    inflow.rows_ = table;
    inflow.roughness_m_ = std::clamp(low.height_m / std::expm1(von_karman * low.speed_m_s / friction_m_s),
                                     smoothest_m, roughest_m);
    for (InflowRow& row : inflow.rows_) {
        row.energy_m2_s2 =
            row.energy_m2_s2 > 0 ? row.energy_m2_s2 : friction_m_s * friction_m_s / stress_per_energy;
    }
    return inflow;
}

double Inflow::interpolated(double height_m, double InflowRow::*member) const {
    const auto above = std::ranges::upper_bound(rows_, height_m, {}, &InflowRow::height_m);
    if (above == rows_.begin() || above == rows_.end()) {
        return (above == rows_.end() ? rows_.back() : rows_.front()).*member;
    }
    const InflowRow& below = *std::prev(above);
    return std::lerp(below.*member, (*above).*member,
                     std::log(height_m / below.height_m) / std::log(above->height_m / below.height_m));
}

double Inflow::speed(double height_m) const {
    const double share = std::log1p(std::max(height_m, 0.0) / roughness_m_) /
                         std::log1p(rows_.front().height_m / roughness_m_);
    return std::min(share, 1.0) * interpolated(height_m, &InflowRow::speed_m_s);
}

double Inflow::energy(double height_m) const {
    return interpolated(height_m, &InflowRow::energy_m2_s2);
}

// Dissipation balances production. Where a profile has no shear, the eddies are taken to be at most four
// times as large as in a logarithmic layer.
double Inflow::dissipation(double height_m) const {
    constexpr double span = 1.25;
    const double stress = stress_per_energy * energy(height_m);
    const double shear = (speed(height_m * span) - speed(height_m / span)) /
                         ((height_m + roughness_m_) *
                          std::log((height_m * span + roughness_m_) / (height_m / span + roughness_m_)));
    return stress * std::max(shear, std::sqrt(stress) / (4 * von_karman * (height_m + roughness_m_)));
}

}  // namespace sunfield
