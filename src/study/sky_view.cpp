#include "study/sky_view.h"

#include "core/fail.h"

namespace sunfield {
namespace {

/// The World Meteorological Organization's least direct light for sunshine, in W/m2.
constexpr float sunshine = 120;

/// Rays, with two weights for each.
struct WeightedRays {
    std::vector<Ray> rays;
    std::vector<glm::vec2> weights;
};

template <class Pair>
void weigh_zone(const Tracing& tracing, const Tracing::Zone& zone, const WeightedRays& weighted,
                bool by_cosine, std::span<const World> worlds, std::string_view task, ByWorld<Pair>& found) {
    const Fan fan(weighted.rays);
    const std::vector<glm::vec2>& weights = weighted.weights;
    tracing.run(zone, fan, worlds, task, {0, 1}, [&](Tracing::Block block, World world, const Beam& beam) {
        std::array<Beam::Lanes<float>, 2> sums{};
        beam.for_each_lit([&](std::size_t ray, const Beam::Lanes<float>& shares) {
            const glm::vec3 way = fan.rays[ray].way;
            const auto& [east, north, up] = beam.normals();
            for (int lane = 0; lane < Beam::lanes; ++lane) {
                const float light =
                    shares[lane] *
                    (by_cosine ? way.x * east[lane] + way.y * north[lane] + way.z * up[lane] : 1);
                sums[0][lane] += light * weights[ray].x;
                sums[1][lane] += light * weights[ray].y;
            }
        });
        auto& [first, second] = found.of(world);
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            first[block[lane]] = sums[0][lane];
            second[block[lane]] = sums[1][lane];
        }
    });
}

/// Returns two sums over the rays for each world and sensor: the light that gets through, times each of the
/// ray's weights, and perhaps times the cosine. `rays_in` gives the rays for a LocalFrame.
template <class Pair>
ByWorld<Pair> weigh(const Tracing& tracing, const auto& rays_in, bool by_cosine,
                    std::span<const World> worlds, std::string_view task) {
    ByWorld<Pair> found;
    for (const World world : worlds) {
        found.of(world) = {Values(tracing.sensors().size()), Values(tracing.sensors().size())};
    }
    for (const Tracing::Zone& zone : tracing.zones()) {
        weigh_zone(tracing, zone, rays_in(zone.frame), by_cosine, worlds, task, found);
    }
    for (auto& [first, second] : found) {
        tracing.share(first);
        tracing.share(second);
    }
    return found;
}

WeightedRays sunshine_in(const LocalFrame& frame, const Climate& climate, const Foliage& foliage) {
    const bool is_north = frame.place.lat >= 0;
    std::vector<Ray> rays;
    std::vector<glm::vec2> weights;
    for (const Daytime& time : climate.year_in(frame).times) {
        if (time.weather.direct_normal >= sunshine && time.to_sun.z > 0) {
            const bool is_winter = (time.date.day < 79 || time.date.day > 263) == is_north;
            rays.push_back(foliage.ray(time.to_sun, foliage.is_bare(time.date)));
            weights.emplace_back(100, is_winter ? 100 : 0);
        }
    }
    if (rays.empty()) {
        refuse("the weather has no hour of sunshine, so there are no probable sunlight hours.");
    }
    for (glm::vec2& weight : weights) {
        weight /= static_cast<float>(rays.size());
    }
    return {rays, weights};
}

}  // namespace

ByWorld<SkyView> trace_sky(const Tracing& tracing, const Foliage& foliage, std::span<const World> worlds) {
    std::vector<Ray> rays;
    std::vector<glm::vec2> weights;
    for (const glm::vec3 way : sky_ways()) {
        rays.push_back(foliage.ray(way, false));
        // Radiance goes as 1 + 2 z, which puts 7 pi / 3 on level ground.
        weights.push_back(glm::vec2(2, 100 * 6 * (1 + 2 * way.z) / 7) /
                          static_cast<float>(sky_ways().size()));
    }
    return weigh<SkyView>(
        tracing,
        [&](const LocalFrame&) {
            return WeightedRays{rays, weights};
        },
        true, worlds, "Tracing the sky");
}

ByWorld<ProbableSun> trace_probable_sun(const Tracing& tracing, const Climate& climate,
                                        const Foliage& foliage, std::span<const World> worlds) {
    return weigh<ProbableSun>(
        tracing, [&](const LocalFrame& frame) { return sunshine_in(frame, climate, foliage); }, false, worlds,
        "Tracing the year's sunshine");
}

}  // namespace sunfield
