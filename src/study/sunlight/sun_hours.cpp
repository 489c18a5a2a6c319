#include "study/sunlight/sun_hours.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sunfield {
namespace {

using Bits = Beam::Lanes<std::uint32_t>;

/// Returns the minutes that partial light through tree crowns adds to, or takes from, each lane's sunlit
/// intervals.
Beam::Lanes<float> dappling(const Beam& beam, const RaySet& ray_set, const SunSteps& steps,
                            const std::vector<Bits>& lit) {
    Beam::Lanes<float> minutes{};
    Beam::Lanes<float> shares{};
    for (std::size_t i = 0; i < ray_set.packets.size(); ++i) {
        for (int ray = 0; beam.is_dappled(i) && ray < ray_set.packets[i].count; ++ray) {
            const std::size_t step = ray_set.packets[i].first + ray;
            const auto length = static_cast<float>(steps.minutes[step + 1] - steps.minutes[step]);
            for (int lane = beam.light(i, ray, shares) ? 0 : Beam::lanes; lane < Beam::lanes; ++lane) {
                minutes[lane] += length * (shares[lane] - static_cast<float>(lit[i][lane] >> ray & 1U));
            }
        }
    }
    return minutes;
}

/// Calls `take` for each run of sunlit steps, with its first step and the step after its last.
void for_each_run(const RaySet& ray_set, const std::vector<Bits>& lit, std::size_t lane, auto take) {
    std::uint32_t is_lit = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < lit.size(); ++i) {
        const RayPacket& packet = ray_set.packets[i];
        const std::uint32_t bits = lit[i][lane];
        for (std::uint32_t changes = (bits ^ (bits << 1U | is_lit)) & packet.all(); changes != 0;
             changes &= changes - 1) {
            const std::size_t step = packet.first + std::countr_zero(changes);
            if (is_lit != 0) {
                take(start, step);
            }
            start = step;
            is_lit ^= 1U;
        }
    }
    if (is_lit != 0) {
        take(start, ray_set.rays.size());
    }
}

/// Measures one day's sun at the sensors of a part of the site.
class DayTracer {
public:
    using Found = BlockMeasurements<float, SunInterval>;

    DayTracer(const SensorTracer& tracer, SunSteps steps, double min_spell_min,
              std::span<const Scenario> scenarios)
        : tracer_(tracer),
          steps_(std::move(steps)),
          ray_set_(steps_.rays),
          min_spell_min_(min_spell_min),
          scenarios_(scenarios) {}

    void operator()(SensorTracer::Block block, ByScenario<Found>& found) const {
        tracer_.trace(ray_set_, block, scenarios_, [&](Scenario scenario, const Beam& beam) {
            sum_up(beam, block.size(), found.of(scenario));
        });
    }

private:
    void sum_up(const Beam& beam, std::size_t lanes, Found& found) const {
        std::vector<Bits> lit(ray_set_.packets.size());
        for (std::size_t i = 0; i < lit.size(); ++i) {
            lit[i] = beam.sunlit(i);
        }
        const Beam::Lanes<float> extra =
            min_spell_min_ > 0 ? Beam::Lanes<float>{} : dappling(beam, ray_set_, steps_, lit);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            double minutes = extra[lane];
            for_each_run(ray_set_, lit, lane, [&](std::size_t from, std::size_t to) {
                if (const double length = steps_.minutes[to] - steps_.minutes[from];
                    length >= min_spell_min_ - 1e-3) {
                    minutes += length;
                    found.add(lane, {steps_.clock[from], steps_.clock[to]});
                }
            });
            found.values.at(lane) = static_cast<float>(std::max(minutes, 0.0) / 60);
        }
    }

    const SensorTracer& tracer_;
    SunSteps steps_;
    RaySet ray_set_;
    double min_spell_min_;
    std::span<const Scenario> scenarios_;
};

}  // namespace

ByScenario<DayOfSun> trace_day(const SensorTracer& tracer, Date date, const Timing& timing,
                               const Foliage& foliage, std::span<const Scenario> scenarios,
                               bool keeps_intervals, glm::dvec2 done) {
    auto measured = tracer.measure<float, SunInterval>(
        {"Tracing the sun", scenarios, done, keeps_intervals}, [&](const LocalFrame& frame) {
            return DayTracer(tracer, sun_steps(date, timing.in(frame), foliage), timing.min_spell_min,
                             scenarios);
        });
    ByScenario<DayOfSun> found;
    for (const Scenario scenario : scenarios) {
        found.of(scenario) = {std::move(measured.of(scenario).values),
                              std::move(measured.of(scenario).lists)};
    }
    return found;
}

std::vector<SunInterval> without(std::span<const SunInterval> intervals,
                                 std::span<const SunInterval> others) {
    std::vector<SunInterval> left;
    for (SunInterval interval : intervals) {
        for (const SunInterval other : others) {
            if (other.x < interval.y && other.y > interval.x) {
                left.emplace_back(interval.x, other.x);
                interval.x = other.y;
            }
        }
        left.push_back(interval);
    }
    std::erase_if(left, [](SunInterval interval) { return interval.y <= interval.x; });
    return left;
}

std::string intervals_text(std::span<const SunInterval> intervals) {
    std::string text;
    for (const SunInterval interval : intervals) {
        text += (text.empty() ? "" : " ") + time_text(std::round(interval.x)) + "-" +
                time_text(std::round(interval.y));
    }
    return text;
}

}  // namespace sunfield
