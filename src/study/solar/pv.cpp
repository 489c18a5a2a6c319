#include "study/solar/pv.h"

#include <algorithm>
#include <cmath>

#include "core/simd.h"

namespace sunfield {
namespace {

/// Returns the transmittance of 2 mm of glass, by the Fresnel equations and Bouguer's law. The refractive
/// index is 1.526, and the extinction coefficient is 4 per metre.
double transmitted(double cosine) {
    constexpr double index = 1.526;
    const double inside = std::sqrt(1 - (1 - cosine * cosine) / (index * index));
    const double across = (cosine - index * inside) / (cosine + index * inside);
    const double along = (inside - index * cosine) / (inside + index * cosine);
    return (1 - (across * across + along * along) / 2) * std::exp(-4 * 0.002 / inside);
}

}  // namespace

Racks::Racks(const SolarSettings& settings, const LocalFrame& frame)
    : normal_(frame.to_site(direction_at(settings.azimuth_deg.value_or(frame.place.lat >= 0 ? 180 : 0),
                                         90 - settings.tilt_deg))) {
    const double tilt = glm::radians(settings.tilt_deg);
    const double midwinter = glm::radians(std::max(90 - 23.44 - std::abs(frame.place.lat), 12.0));
    cover_ = settings.row_cover.value_or(1 / (std::cos(tilt) + std::sin(tilt) / std::tan(midwinter)));
}

// One row can get no more light than falls on a strip of roof as wide as the spacing of the rows.
float Racks::unshaded(glm::vec3 direction) const {
    const float cosine = glm::dot(direction, normal_);
    return cosine > 0 ? std::clamp(direction.z / static_cast<float>(cover_) / cosine, 0.F, 1.F) : 0;
}

float through_glass(float cosine) {
    constexpr int steps = 512;
    static const std::array table = [] {
        std::array<float, steps + 1> values{};
        for (int i = 0; i <= steps; ++i) {
            values.at(i) = static_cast<float>(transmitted(static_cast<double>(i) / steps) / transmitted(1));
        }
        return values;
    }();
    return table[static_cast<int>(std::clamp(cosine, 0.F, 1.F) * steps + 0.499F)];
}

// The cells' temperature is from King et al., "Photovoltaic Array Performance Model" (SAND2004-3535), with
// its constants for an open rack and for a close roof mount.
PanelWeather::PanelWeather(const Daytime& time)
    : open_warming(std::exp(-3.56F - 0.075F * time.weather.wind) + 3.F / 1000),
      close_warming(std::exp(-2.98F - 0.0471F * time.weather.wind) + 1.F / 1000),
      air_c(time.weather.air_c),
      hours(time.hours) {}

// The inverter is 96% efficient, with a DC to AC ratio of 1.2.
SUNFIELD_WIDE void add_yield(const PanelWeather& weather, const Beam::Lanes<float>& arriving,
                             const Beam::Lanes<float>& entering, const Beam::Lanes<float>& is_close,
                             float losses, Beam::Lanes<float>& kwh) {
    constexpr float most_kw = 1 / 1.2F;
    const auto [open_warming, close_warming, air_c, hours] = weather;
    const float kept = (1 - losses) / 1000;
    for (int lane = 0; lane < Beam::lanes; ++lane) {
        const float warming = open_warming + is_close[lane] * (close_warming - open_warming);
        const float direct_kw =
            entering[lane] * kept * (1 - 0.0037F * (air_c - 25 + warming * arriving[lane]));
        const float load = direct_kw * (0.96F / most_kw);
        const float alternating_kw = most_kw / 0.9637F * ((0.9858F - 0.0162F * load) * load - 0.0059F);
        kwh[lane] += hours * smaller(larger(alternating_kw, 0.F), most_kw);
    }
}

}  // namespace sunfield
