#pragma once

#include <array>
#include <cmath>
#include <functional>

#include "site/weather.h"

namespace sunfield {

/// The Weibull distribution of the station's wind speed within one sector and one period.
struct SectorClimate {
    double share =
        0;  ///< The share of the period's hours, calms included, in which the wind is in the sector.
    double scale_m_s = 1;
    double shape = 2;
    double mean_m_s = 0;
    double bare_share = 0;  ///< The share of those hours in which broadleaf trees are bare.

    /// Returns the share of the period's hours in which the wind is in the sector and faster than a speed.
    [[nodiscard]] double share_over(double speed_m_s) const {
        return share * std::exp(-std::pow(speed_m_s / scale_m_s, shape));
    }
};

/// The year, and then the seasons of three months each. They are named for the site's hemisphere.
inline constexpr std::array<const char*, 5> period_names{"year", "winter", "spring", "summer", "autumn"};

/// How often and how hard the wind blows from each direction at a weather station.
struct WindRose {
    /// For each period, the sectors clockwise from the one that is centred on north.
    std::array<std::vector<SectorClimate>, period_names.size()> periods;
    double calm_share = 0;
    double mean_m_s = 0;
    std::size_t measured_hours = 0;

    [[nodiscard]] std::size_t sectors() const { return periods.front().size(); }
    [[nodiscard]] double from_deg(std::size_t sector) const {
        return 360.0 * static_cast<double>(sector) / static_cast<double>(sectors());
    }

    /// Returns the sector that brings the most energy over the year.
    [[nodiscard]] std::size_t prevailing() const;
};

/// Sorts the hours into sectors. `is_bare` tells whether trees are bare on a day of the year, from 0.
/// Throws InputError if the file has too little wind data.
[[nodiscard]] WindRose wind_rose(const Weather& weather, int sectors, bool is_south,
                                 const std::function<bool(int)>& is_bare);

}  // namespace sunfield
