#pragma once

#include <algorithm>
#include <functional>

#include "study/sensors/local_frame.h"
#include "study/sensors/partition.h"
#include "trace/beam.h"

namespace sunfield {

/// Groups sensors into blocks that each fit one beam, and traces them. A study works one block at a time,
/// which bounds its memory.
class SensorTracer {
public:
    /// The indices of a block's sensors, one for each lane of the beam that is in use.
    using Block = std::span<const std::uint32_t>;

    /// The blocks in one square of LocalFrames, which share a sun.
    struct Zone {
        LocalFrame frame;
        std::vector<Block> blocks;

        /// The fractions of all blocks that are done when this zone starts and when it ends.
        glm::dvec2 done{0, 1};
    };

    /// `casters`, `sensors` and `observer` must outlive the tracer. The run that merges shards traces
    /// nothing.
    SensorTracer(const TraceScene& casters, const Sensors& sensors, Observer& observer,
                 SensorPartition partition = {});

    /// Returns the zones that this run has to trace.
    [[nodiscard]] const std::vector<Zone>& zones() const { return zones_; }

    /// Traces each block of a zone in each scenario, on all cores, and calls `take` with the result. `done`
    /// is the fraction of the task that is complete at the start of the first zone and at the end of the
    /// last.
    void run(const Zone& zone, const RaySet& ray_set, std::span<const Scenario> scenarios,
             std::string_view task, glm::dvec2 done,
             const std::function<void(Block, Scenario, const Beam&)>& take) const;

    /// Traces every zone with the same rays, and calls `take` for each block and scenario.
    void run(const RaySet& ray_set, std::span<const Scenario> scenarios, std::string_view task,
             glm::dvec2 done, const std::function<void(Block, Scenario, const Beam&)>& take) const;

    /// Calls `work` for each block of a zone, on all cores.
    void for_each_block(const Zone& zone, std::string_view task, glm::dvec2 done,
                        const std::function<void(Block)>& work) const;

    /// Traces one block with thread-local beams, and calls `take` for each scenario.
    void trace(const RaySet& ray_set, Block block, std::span<const Scenario> scenarios,
               const std::function<void(Scenario, const Beam&)>& take) const;

    /// Passes traced values between shards: a shard writes its own to the shard stream, and the merging run
    /// reads them from it. `values` has one value for each sensor, or is empty.
    template <class Value>
    void sync_shards(std::vector<Value>& values) const {
        for_each_shared([&](const ShardStream& shard_stream, std::size_t part, Block block) {
            std::array<Value, Beam::lanes> some{};
            const std::size_t count = values.empty() ? 0 : block.size();
            std::ranges::transform(block.first(count), some.begin(),
                                   [&](std::uint32_t sensor) { return values[sensor]; });
            shard_stream.pass(part, std::span(some).first(count));
            for (std::size_t lane = 0; lane < count; ++lane) {
                values[block[lane]] = some.at(lane);
            }
        });
    }

    /// Calls `pass` for each block in order, with the part of the shard stream that the block belongs to. It
    /// does nothing if there are no shards.
    void for_each_shared(const std::function<void(const ShardStream&, std::size_t, Block)>& pass) const;

    [[nodiscard]] const Sensors& sensors() const { return sensors_; }
    [[nodiscard]] const SensorPartition& partition() const { return partition_; }
    [[nodiscard]] const TraceScene& casters() const { return casters_; }

private:
    void find_zones();

    const TraceScene& casters_;
    const Sensors& sensors_;
    Observer& observer_;
    SensorPartition partition_;
    std::vector<std::uint32_t> order_;
    std::vector<Block> blocks_;
    std::vector<Zone> zones_;

    /// The index of each patch's first block, and then the number of blocks.
    std::vector<std::size_t> first_blocks_;
};

/// The only scenario that a study traces when it makes no comparison.
inline constexpr std::array after_only{Scenario::after};
inline constexpr std::array both_scenarios{Scenario::before, Scenario::after};

/// A pair of values, one for the scenario before the proposal and one for after it.
template <class Value>
struct ByScenario : std::array<Value, 2> {
    Value& of(Scenario scenario) { return this->at(static_cast<std::size_t>(scenario)); }
    [[nodiscard]] const Value& of(Scenario scenario) const {
        return this->at(static_cast<std::size_t>(scenario));
    }
};

}  // namespace sunfield
