#include "study/solar/annual_sky.h"

#include <tbb/parallel_for.h>

#include "sun/perez.h"

namespace sunfield {
namespace {

std::vector<Ray> sun_rays(const WeatherYear& year, const Foliage& foliage) {
    std::vector<Ray> rays;
    rays.reserve(year.times.size());
    for (const Daytime& time : year.times) {
        rays.push_back(foliage.ray(time.to_sun, foliage.is_bare(time.date)));
    }
    return rays;
}

std::vector<Ray> sky_rays(const Foliage& foliage, bool by_season) {
    std::vector<Ray> rays;
    for (int season = 0; season < (by_season ? 2 : 1); ++season) {
        for (const glm::vec3 direction : sky_directions()) {
            rays.push_back(foliage.ray(direction, season == 1));
        }
    }
    return rays;
}

/// Spreads one step's diffuse light over the sky directions by the Perez model, scaled so that level ground
/// gets exactly the diffuse light that was measured.
void spread(const Daytime& time, std::span<Months> light) {
    const std::vector<glm::vec3>& directions = sky_directions();
    const PerezSky sky(time.to_sun, time.weather.direct_normal, time.weather.diffuse_horizontal,
                       time.date.day);
    std::vector<float> radiances(directions.size());
    float on_ground = 0;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        radiances[i] = (time.to_sun.z > 0 ? sky.radiance(directions[i]) : 1) + 1e-6F;
        on_ground += radiances[i] * directions[i].z;
    }
    for (std::size_t i = 0; i < directions.size(); ++i) {
        light[i].at(time.month) +=
            radiances[i] / on_ground * time.weather.diffuse_horizontal * time.hours / 1000;
    }
}

}  // namespace

AnnualSky::AnnualSky(const WeatherYear& year, const Foliage& foliage, bool by_season)
    : sun(sun_rays(year, foliage)), sky(sky_rays(foliage, by_season)), sky_light(sky.rays.size()) {
    tbb::parallel_for(0, 12, [&](int month) {
        for (const Daytime& time : year.times) {
            if (time.month == month) {
                const WeatherHour& hour = time.weather;
                spread(time, std::span(sky_light).subspan(
                                 by_season && foliage.is_bare(time.date) ? sky_directions().size() : 0));
                diffuse_horizontal.at(month) += hour.diffuse_horizontal * time.hours / 1000;
                global_horizontal.at(month) +=
                    (hour.diffuse_horizontal +
                     hour.direct_normal * std::max(static_cast<float>(time.to_sun.z), 0.F)) *
                    time.hours / 1000;
            }
        }
    });
}

}  // namespace sunfield
