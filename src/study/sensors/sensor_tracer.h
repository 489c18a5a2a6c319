#pragma once

#include <array>
#include <numeric>

#include "study/sensors/existing_shade.h"
#include "study/sensors/local_frame.h"
#include "study/sensors/partition.h"
#include "study/sensors/sensor_lists.h"
#include "trace/beam.h"

namespace sunfield {

/// The only scenario that a study traces when it makes no comparison: the site as it is drawn, with
/// any proposal built.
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

/// Describes one call of `SensorTracer::measure`.
struct TracingTask {
    std::string_view name;  ///< What the progress bar calls it.
    std::span<const Scenario> scenarios = after_only;
    glm::dvec2 done{0, 1};     ///< The fractions of the progress bar at which it starts and ends.
    bool keeps_lists = false;  ///< Whether the sensors' lists are kept, as well as their values.
};

/// What has been measured at the sensors of one block, by lane.
template <class Value, class Item = std::byte>
struct BlockMeasurements {
    std::array<Value, Beam::lanes> values{};
    std::vector<Item> items{};
    std::array<std::uint32_t, Beam::lanes> counts{};

    /// Adds an item to a lane's list. The lanes must be taken in order.
    void add(std::size_t lane, const Item& item) {
        items.push_back(item);
        ++counts.at(lane);
    }
};

/// What has been measured at all the sensors: a value for each, and perhaps a list.
template <class Value, class Item = std::byte>
struct Measurements {
    std::vector<Value> values;
    SensorLists<Item> lists;
};

/// Groups sensors into blocks that each fit one beam, and traces them. A study works one block at a time,
/// which bounds its memory.
class SensorTracer {
public:
    /// The indices of a block's sensors, one for each lane of the beam that is in use.
    using Block = std::span<const std::uint32_t>;

    /// `casters`, `sensors`, `observer` and any `existing_shade` must outlive the tracer.
    SensorTracer(const TraceScene& casters, const Sensors& sensors, Observer& observer,
                 SensorPartition partition = {}, ExistingShade* existing_shade = nullptr);

    /// Returns a tracer for some of the same sensors in another version of the site. `site_key` must differ
    /// between such versions, and not be 0.
    [[nodiscard]] SensorTracer in_variant(const TraceScene& casters, const Sensors& some,
                                          std::uint64_t site_key) const;

    /// Measures a value at every sensor, in each of the task's scenarios, on all cores.
    ///
    /// `prepare` is called with the LocalFrame of each part of the site that has its own sun. It returns a
    /// function, which is given a Block and a `ByScenario<BlockMeasurements<Value, Item>>` to fill, usually
    /// by calling `trace`.
    ///
    /// A shard stores what it has measured, and the run that merges shards reads that back and calls
    /// nothing. So `prepare` and its function must have no other effect.
    template <class Value, class Item = std::byte>
    [[nodiscard]] ByScenario<Measurements<Value, Item>> measure(const TracingTask& task,
                                                                const auto& prepare) const {
        ByScenario<Measurements<Value, Item>> found;
        for (const Scenario scenario : task.scenarios) {
            found.of(scenario) = {std::vector<Value>(sensors_.size()),
                                  SensorLists<Item>(task.keeps_lists ? sensors_.size() : 0)};
        }
        for (const Zone& zone : zones_) {
            const auto measure_block = prepare(zone.frame);
            for_each_block(zone, task, [&](Block block) {
                ByScenario<BlockMeasurements<Value, Item>> own{};
                measure_block(block, own);
                for (const Scenario scenario : task.scenarios) {
                    store(block, std::move(own.of(scenario)), task.keeps_lists, found.of(scenario));
                }
            });
        }
        for_each_shared([&](std::size_t part, Block block) {
            for (const Scenario scenario : task.scenarios) {
                sync_shards(part, block, task.keeps_lists, found.of(scenario));
            }
        });
        return found;
    }

    /// Traces the rays from one block's sensors, and calls `take` with the beam of each scenario.
    void trace(const RaySet& ray_set, Block block, std::span<const Scenario> scenarios,
               const std::function<void(Scenario, const Beam&)>& take) const;

    [[nodiscard]] const Sensors& sensors() const { return sensors_; }
    [[nodiscard]] const TraceScene& casters() const { return casters_; }

    /// Returns an estimate of the number of sensors in the whole study. Choices of accuracy must go by this,
    /// because a shard has only some of the sensors.
    [[nodiscard]] double expected_sensors() const { return partition_.expected(); }

private:
    /// The blocks in one square of LocalFrames, which share a sun.
    struct Zone {
        LocalFrame frame;
        std::vector<Block> blocks;
        /// The fractions of all blocks that are done when this zone starts and when it ends.
        glm::dvec2 done{0, 1};
    };

    template <class Value, class Item>
    static void store(Block block, BlockMeasurements<Value, Item> own, bool keeps_lists,
                      Measurements<Value, Item>& all) {
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            all.values[block[lane]] = own.values.at(lane);
        }
        if (keeps_lists) {
            all.lists.keep(block, std::move(own.items), own.counts);
        }
    }

    /// Writes one block's measurements to the shard stream, or in the merging run reads them from it.
    template <class Value, class Item>
    void sync_shards(std::size_t part, Block block, bool keeps_lists, Measurements<Value, Item>& all) const {
        const ShardStream& stream = partition_.shard_stream();
        BlockMeasurements<Value, Item> own;
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            own.values.at(lane) = all.values[block[lane]];
            for (const Item& item : keeps_lists ? all.lists.of(block[lane]) : std::span<const Item>()) {
                own.add(lane, item);
            }
        }
        stream.pass(part, std::span(own.values).first(block.size()));
        if (keeps_lists) {
            stream.pass(part, std::span(own.counts).first(block.size()));
            own.items.resize(std::reduce(own.counts.begin(), own.counts.end()));
            stream.pass(part, std::span(own.items));
        }
        if (stream.is_merging) {
            store(block, std::move(own), keeps_lists, all);
        }
    }

    void find_zones();
    void for_each_block(const Zone& zone, const TracingTask& task,
                        const std::function<void(Block)>& work) const;

    /// Calls `pass` for each block in order, with the part of the shard stream that the block belongs to. It
    /// does nothing if there are no shards.
    void for_each_shared(const std::function<void(std::size_t, Block)>& pass) const;

    const TraceScene& casters_;
    const Sensors& sensors_;
    Observer& observer_;
    SensorPartition partition_;
    ExistingShade* existing_shade_;
    std::uint64_t site_key_ = 0;
    std::vector<std::uint32_t> order_;
    std::vector<Block> blocks_;
    std::vector<Zone> zones_;  ///< The zones that this run has to trace. The run that merges shards has none.
    /// The index of each patch's first block, and then the number of blocks.
    std::vector<std::size_t> first_blocks_;
};

}  // namespace sunfield
