#pragma once

#include "study/solar/weather_year.h"

namespace sunfield {

using Months = std::array<float, 12>;

/// A year of weather as light along rays, in kWh/m2 on a surface that faces the ray.
struct AnnualSky {
    /// With `by_season`, each sky direction has two rays: one through trees in leaf, and one through bare
    /// trees.
    AnnualSky(const WeatherYear& year, const Foliage& foliage, bool by_season);

    /// For each ray of `sun`, the index after the last of the year's steps that it stands for.
    std::vector<std::size_t> sun_ends;
    RaySet sun;
    RaySet sky;
    std::vector<Months> sky_light;
    Months diffuse_horizontal{};
    Months global_horizontal{};  ///< The light that the sun and sky rays put on open level ground.
};

}  // namespace sunfield
