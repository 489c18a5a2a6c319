#include "study/solar/annual_sky.h"

#include <tbb/parallel_for.h>

#include "sun/perez.h"

namespace sunfield {
namespace {

/// Returns one ray for each run of sunny steps whose suns lie within two widths of its disc, and appends the
/// end of each run to `ends`. The sun moves that far in four minutes.
std::vector<Ray> sun_rays(const WeatherYear& year, const Foliage& foliage, std::vector<std::size_t>& ends) {
    constexpr double widest_run = 2 * 0.0093;  // This is in radians.
    std::vector<Ray> rays;
    const std::vector<Daytime>& times = year.times;
    for (std::size_t first = 0; first < times.size() && times[first].is_sunny(); first = ends.back()) {
        const bool is_bare = foliage.is_bare(times[first].date);
        glm::dvec3 sum(0);
        std::size_t end = first;
        for (; end < times.size() && times[end].is_sunny() && foliage.is_bare(times[end].date) == is_bare &&
               (times[end].to_sun.z > 0) == (times[first].to_sun.z > 0) &&
               glm::distance(times[end].to_sun, times[first].to_sun) < widest_run;
             ++end) {
            sum += times[end].to_sun * static_cast<double>(times[end].weather.direct_normal);
        }
        rays.push_back(foliage.ray(glm::normalize(sum), is_bare));
        ends.push_back(end);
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
    : sun(sun_rays(year, foliage, sun_ends)), sky(sky_rays(foliage, by_season)), sky_light(sky.rays.size()) {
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
