#pragma once

#include "study/solar/weather_year.h"

namespace sunfield {

using Months = std::array<float, 12>;

/// A year of weather as light along rays, in kWh/m2 on a face turned to the ray.
struct AnnualSky {
    /// With `by_season`, the sky comes twice: through trees in leaf, and through bare ones.
    AnnualSky(const WeatherYear& year, const Foliage& foliage, bool by_season);

    RaySet sun;  ///< A ray for each of the year's times.
    RaySet sky;
    std::vector<Months> sky_light;
    Months diffuse_horizontal{};
    Months global_horizontal{};  ///< Of those rays.
};

}  // namespace sunfield
