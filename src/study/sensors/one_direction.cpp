#include "study/sensors/one_direction.h"

#include "study/sunlight/days.h"

namespace sunfield {

std::vector<float> trace_direction(const StudyContext& context, const SensorTracer& tracer,
                                   glm::dvec3 direction) {
    const Foliage foliage(context.settings.study, context.loaded.site.origin);
    auto found = tracer.measure<float>({"Tracing"}, [&](const LocalFrame& frame) {
        // The frame turns the direction into the site's axes, and the foliage says what a crown lets through.
        const RaySet ray_set({foliage.ray(frame.ray(glm::normalize(direction)), false)});
        return [&tracer, ray_set](SensorTracer::Block block, ByScenario<BlockMeasurements<float>>& own) {
            tracer.trace(ray_set, block, after_only, [&](Scenario scenario, const Beam& beam) {
                beam.for_each_lit([&](std::size_t /*ray*/, const Beam::Lanes<float>& fractions) {
                    own.of(scenario).values = fractions;
                });
            });
        };
    });
    return std::move(found.of(Scenario::after).values);
}

}  // namespace sunfield
