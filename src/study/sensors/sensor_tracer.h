#pragma once

#include <algorithm>
#include <functional>

#include "study/sensors/local_frame.h"
#include "study/sensors/partition.h"
#include "trace/beam.h"

namespace sunfield {

/// Sensors in groups that each fit one beam. The work and the memory of a study go one such block at a time.
class SensorTracer {
public:
    /// Indices of sensors, one for each lane in use.
    using Block = std::span<const std::uint32_t>;

    /// The blocks in one square of LocalFrames, which share a sun.
    struct Zone {
        LocalFrame frame;
        std::vector<Block> blocks;
        glm::dvec2 done{
            0, 1};  ///< These are the shares of all blocks that come before its first and up to its last.
    };

    /// The first three must outlive this. The run that merges shards traces nothing.
    SensorTracer(const TraceScene& casters, const Sensors& sensors, Observer& observer,
                 SensorPartition partition = {});

    /// Returns the zones that this run has to trace.
    [[nodiscard]] const std::vector<Zone>& zones() const { return zones_; }

    /// Calls `take` for each block of a zone and each world, on all cores. `done` is the share of the task at
    /// the start of the first zone and at the end of the last.
    void run(const Zone& zone, const RaySet& ray_set, std::span<const Scenario> scenarios,
             std::string_view task, glm::dvec2 done,
             const std::function<void(Block, Scenario, const Beam&)>& take) const;

    /// Does the same for every zone, with rays that are the same everywhere.
    void run(const RaySet& ray_set, std::span<const Scenario> scenarios, std::string_view task,
             glm::dvec2 done, const std::function<void(Block, Scenario, const Beam&)>& take) const;

    /// Calls `work` for each block of a zone, on all cores.
    void for_each_block(const Zone& zone, std::string_view task, glm::dvec2 done,
                        const std::function<void(Block)>& work) const;

    /// Traces one block in the thread's own beams.
    void trace(const RaySet& ray_set, Block block, std::span<const Scenario> scenarios,
               const std::function<void(Scenario, const Beam&)>& take) const;

    /// Call it on what has been traced: a value for each sensor, or none. A shard's go to the ledger, and the
    /// merging run's come from it.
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

    /// In order, with the part of the ledger that it belongs to. It does nothing if there are no shards.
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
    std::vector<std::size_t> first_blocks_;  ///< Of each patch, and then the end.
};

/// For a study that compares nothing.
inline constexpr std::array after_only{Scenario::after};
inline constexpr std::array both_scenarios{Scenario::before, Scenario::after};

/// A value for each sensor in each world that was traced.
template <class Value>
struct ByScenario : std::array<Value, 2> {
    Value& of(Scenario scenario) { return this->at(static_cast<std::size_t>(scenario)); }
    [[nodiscard]] const Value& of(Scenario scenario) const {
        return this->at(static_cast<std::size_t>(scenario));
    }
};

}  // namespace sunfield
