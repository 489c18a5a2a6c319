#include "study/sunlight/sun_hours.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <numeric>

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

void trace_zone(const SensorTracer& tracer, const SensorTracer::Zone& zone, const SunSteps& steps,
                double min_spell_min, std::span<const Scenario> scenarios, bool keeps_intervals,
                glm::dvec2 done, ByScenario<DayOfSun>& found) {
    const RaySet ray_set(steps.rays);
    tracer.run(zone, ray_set, scenarios, "Tracing the sun", done,
               [&](SensorTracer::Block block, Scenario scenario, const Beam& beam) {
                   std::vector<Bits> lit(ray_set.packets.size());
                   for (std::size_t i = 0; i < lit.size(); ++i) {
                       lit[i] = beam.sunlit(i);
                   }
                   const Beam::Lanes<float> extra =
                       min_spell_min > 0 ? Beam::Lanes<float>{} : dappling(beam, ray_set, steps, lit);
                   std::vector<SunInterval> intervals;
                   Bits counts{};
                   for (std::size_t lane = 0; lane < block.size(); ++lane) {
                       double minutes = extra[lane];
                       for_each_run(ray_set, lit, lane, [&](std::size_t from, std::size_t to) {
                           if (const double length = steps.minutes[to] - steps.minutes[from];
                               length >= min_spell_min - 1e-3) {
                               minutes += length;
                               intervals.emplace_back(steps.clock[from], steps.clock[to]);
                               ++counts[lane];
                           }
                       });
                       found.of(scenario).hours[block[lane]] =
                           static_cast<float>(std::max(minutes, 0.0) / 60);
                   }
                   if (keeps_intervals) {
                       found.of(scenario).intervals.keep(block, std::move(intervals), counts);
                   }
               });
}

}  // namespace

void SunIntervals::keep(SensorTracer::Block block, std::vector<SunInterval> intervals,
                        std::span<const std::uint32_t> counts) {
    const SunInterval* next = intervals.data();
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
        places_[block[lane]] = {next, counts[lane]};
        next += counts[lane];
    }
    static std::mutex keeping;
    const std::scoped_lock lock(keeping);
    blocks_.push_back(std::move(intervals));
}

void SunIntervals::sync_shards(const SensorTracer& tracer) {
    tracer.for_each_shared([&](const ShardStream& shard_stream, std::size_t part, SensorTracer::Block block) {
        if (places_.empty()) {
            return;
        }
        std::vector<std::uint32_t> counts;
        std::vector<SunInterval> intervals;
        for (const std::uint32_t sensor : block) {
            counts.push_back(places_[sensor].second);
            intervals.insert(intervals.end(), of(sensor).begin(), of(sensor).end());
        }
        shard_stream.pass(part, std::span(counts));
        intervals.resize(std::reduce(counts.begin(), counts.end()));
        shard_stream.pass(part, std::span(intervals));
        if (shard_stream.is_merging) {
            keep(block, std::move(intervals), counts);
        }
    });
}

ByScenario<DayOfSun> trace_day(const SensorTracer& tracer, Date date, const Timing& timing,
                               const Foliage& foliage, std::span<const Scenario> scenarios,
                               bool keeps_intervals, glm::dvec2 done) {
    ByScenario<DayOfSun> found;
    for (const Scenario scenario : scenarios) {
        found.of(scenario) = {std::vector<float>(tracer.sensors().size()),
                              SunIntervals(keeps_intervals ? tracer.sensors().size() : 0)};
    }
    for (const SensorTracer::Zone& zone : tracer.zones()) {
        trace_zone(tracer, zone, sun_steps(date, timing.in(zone.frame), foliage), timing.min_spell_min,
                   scenarios, keeps_intervals, done, found);
    }
    for (DayOfSun& day : found) {
        tracer.sync_shards(day.hours);
        day.intervals.sync_shards(tracer);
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
