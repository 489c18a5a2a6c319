#include "study/sunlight/sky_view.h"

#include "core/fail.h"

namespace sunfield {
namespace {

/// The World Meteorological Organization's threshold of direct light for sunshine, in W/m2.
constexpr float sunshine = 120;

/// Rays, with two weights for each.
struct WeightedRays {
    std::vector<Ray> rays;
    std::vector<glm::vec2> weights;
};

/// Sums the light that reaches each lane of a beam, times each of the ray's two weights.
void add_up(const Beam& beam, const RaySet& ray_set, const std::vector<glm::vec2>& weights, bool by_cosine,
            BlockMeasurements<glm::vec2>& found) {
    std::array<Beam::Lanes<float>, 2> sums{};
    beam.for_each_lit([&](std::size_t ray, const Beam::Lanes<float>& fractions) {
        const glm::vec3 direction = ray_set.rays[ray].direction;
        const auto& [east, north, up] = beam.normals();
        for (int lane = 0; lane < Beam::lanes; ++lane) {
            const float cosine =
                direction.x * east[lane] + direction.y * north[lane] + direction.z * up[lane];
            const float light = fractions[lane] * (by_cosine ? cosine : 1);
            sums[0][lane] += light * weights[ray].x;
            sums[1][lane] += light * weights[ray].y;
        }
    });
    for (int lane = 0; lane < Beam::lanes; ++lane) {
        found.values.at(lane) = {sums[0][lane], sums[1][lane]};
    }
}

/// Returns two sums over the rays for each scenario and sensor: the light that gets through, times each of
/// the ray's weights, and with `by_cosine` times the cosine to the normal. `rays_in` gives the rays for a
/// LocalFrame.
template <class Pair>
ByScenario<Pair> weigh(const SensorTracer& tracer, const auto& rays_in, bool by_cosine,
                       std::span<const Scenario> scenarios, std::string_view task) {
    const auto sums = tracer.measure<glm::vec2>({task, scenarios}, [&](const LocalFrame& frame) {
        WeightedRays weighted = rays_in(frame);
        return [&, ray_set = RaySet(weighted.rays), weights = std::move(weighted.weights)](
                   SensorTracer::Block block, ByScenario<BlockMeasurements<glm::vec2>>& own) {
            tracer.trace(ray_set, block, scenarios, [&](Scenario scenario, const Beam& beam) {
                add_up(beam, ray_set, weights, by_cosine, own.of(scenario));
            });
        };
    });
    ByScenario<Pair> found;
    for (const Scenario scenario : scenarios) {
        auto& [first, second] = found.of(scenario);
        for (const glm::vec2 sum : sums.of(scenario).values) {
            first.push_back(sum.x);
            second.push_back(sum.y);
        }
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

ByScenario<SkyView> trace_sky(const SensorTracer& tracer, const Foliage& foliage,
                              std::span<const Scenario> scenarios) {
    std::vector<Ray> rays;
    std::vector<glm::vec2> weights;
    for (const glm::vec3 direction : sky_directions()) {
        rays.push_back(foliage.ray(direction, false));
        // The radiance of a CIE overcast sky goes as 1 + 2 z, which puts 7 pi / 3 on level ground.
        weights.push_back(glm::vec2(2, 100 * 6 * (1 + 2 * direction.z) / 7) /
                          static_cast<float>(sky_directions().size()));
    }
    return weigh<SkyView>(
        tracer,
        [&](const LocalFrame&) {
            return WeightedRays{rays, weights};
        },
        true, scenarios, "Tracing the sky");
}

ByScenario<ProbableSun> trace_probable_sun(const SensorTracer& tracer, const Climate& climate,
                                           const Foliage& foliage, std::span<const Scenario> scenarios) {
    return weigh<ProbableSun>(
        tracer, [&](const LocalFrame& frame) { return sunshine_in(frame, climate, foliage); }, false,
        scenarios, "Tracing the year's sunshine");
}

}  // namespace sunfield
