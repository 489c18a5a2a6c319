#pragma once

#include "study/weather_year.h"

namespace sunfield {

using Months = std::array<float, 12>;

/// A year of weather as light along rays, in kWh/m2 on a face turned to the ray.
struct YearOfLight {
    /// With `by_season`, the sky comes twice: through trees in leaf, and through bare ones.
    YearOfLight(const WeatherYear& year, const Foliage& foliage, bool by_season);

    Fan sun;  ///< A ray for each of the year's times.
    Fan sky;
    std::vector<Months> sky_light;
    Months diffuse_horizontal{};
    Months global_horizontal{};  ///< Of those rays.
};

}  // namespace sunfield
