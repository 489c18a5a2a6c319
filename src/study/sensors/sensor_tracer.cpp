#include "study/sensors/sensor_tracer.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <mutex>

#include "trace/clusters.h"

namespace sunfield {

SensorTracer::SensorTracer(const TraceScene& casters, const Sensors& sensors, Observer& observer,
                           SensorPartition partition, ExistingShade* existing_shade)
    : casters_(casters),
      sensors_(sensors),
      observer_(observer),
      partition_(std::move(partition)),
      existing_shade_(existing_shade) {
    constexpr float widest_m = 64;
    struct Item {
        glm::vec3 place;
        std::uint32_t sensor;
    };
    std::vector<std::vector<Item>> patches(partition_.patches());
    for (std::uint32_t i = 0; i < sensors.size(); ++i) {
        patches[partition_.patch_of(sensors[i].place)].push_back({sensors[i].place, i});
    }
    order_.reserve(sensors.size());
    for (std::vector<Item>& items : patches) {
        first_blocks_.push_back(blocks_.size());
        for (const std::span<Item> group : cluster(
                 std::span(items), [](const Item& item) { return item.place; }, Beam::lanes, widest_m)) {
            std::ranges::transform(group, std::back_inserter(order_), &Item::sensor);
            blocks_.emplace_back(std::span(order_).last(group.size()));
        }
    }
    first_blocks_.push_back(blocks_.size());
    if (!partition_.shard_stream().is_merging) {
        find_zones();
    }
}

SensorTracer SensorTracer::in_variant(const TraceScene& casters, const Sensors& some,
                                      std::uint64_t site_key) const {
    SensorTracer other(casters, some, observer_, partition_, existing_shade_);
    other.site_key_ = site_key;
    return other;
}

void SensorTracer::find_zones() {
    std::map<LocalFrames::Square, std::vector<Block>> by_square;
    for (const Block block : blocks_) {
        by_square[LocalFrames::square_of(sensors_[block.front()].place)].push_back(block);
    }
    LocalFrames frames(casters_.scene());
    double done = 0;
    for (auto& [square, blocks] : by_square) {
        const double fraction = static_cast<double>(blocks.size()) / static_cast<double>(blocks_.size());
        zones_.push_back({frames.of(square), std::move(blocks), {done, done + fraction}});
        done += fraction;
    }
}

void SensorTracer::for_each_block(const Zone& zone, const TracingTask& task,
                                  const std::function<void(Block)>& work) const {
    std::atomic<std::size_t> finished = 0;
    std::mutex telling;
    tbb::parallel_for(std::size_t{0}, zone.blocks.size(), [&](std::size_t i) {
        work(zone.blocks[i]);
        if (const std::size_t count = finished++; count % 32 == 0) {
            const double fraction = static_cast<double>(count) / static_cast<double>(zone.blocks.size());
            const std::scoped_lock lock(telling);
            observer_.progress(
                task.name, glm::mix(task.done.x, task.done.y, glm::mix(zone.done.x, zone.done.y, fraction)));
        }
    });
}

void SensorTracer::for_each_shared(const std::function<void(std::size_t, Block)>& pass) const {
    const ShardStream& shard_stream = partition_.shard_stream();
    const auto start_of = [&](std::size_t part) {
        return first_blocks_[shard_stream.start_of(part, partition_.patches())];
    };
    for (std::size_t part = shard_stream.first; shard_stream.transfer && part < shard_stream.end; ++part) {
        for (std::size_t i = start_of(part); i < start_of(part + 1); ++i) {
            pass(part, blocks_[i]);
        }
    }
}

void SensorTracer::trace(const RaySet& ray_set, Block block, std::span<const Scenario> scenarios,
                         const std::function<void(Scenario, const Beam&)>& take) const {
    thread_local Beam shared;
    thread_local Beam own;
    std::array<glm::vec3, Beam::lanes> places{};
    std::array<glm::vec3, Beam::lanes> normals{};
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
        places.at(lane) = sensors_[block[lane]].place;
        normals.at(lane) = sensors_[block[lane]].normal;
    }
    shared.aim(ray_set, std::span(places).first(block.size()), std::span(normals).first(block.size()));
    if (existing_shade_ != nullptr) {
        Sensors some(block.size());
        std::ranges::transform(block, some.begin(), [&](std::uint32_t i) { return sensors_[i]; });
        const Beam::Darkness lasting = existing_shade_->meet(casters_, site_key_, ray_set, some, shared);
        for (const Scenario scenario : scenarios) {
            own = shared;
            if (scenario == Scenario::after) {
                own.set_darkness(lasting);
                own.meet(casters_.only_in(scenario));
            }
            own.meet_crowns(casters_);
            own.meet_glass(casters_.lasting());
            own.meet_glass(casters_.only_in(scenario));
            take(scenario, own);
        }
        return;
    }
    shared.meet(casters_.lasting());
    shared.meet_crowns(casters_);
    shared.meet_glass(casters_.lasting());
    for (const Scenario& scenario : scenarios) {
        Beam& beam = &scenario == &scenarios.back() ? shared : own = shared;
        beam.meet(casters_.only_in(scenario));
        beam.meet_glass(casters_.only_in(scenario));
        take(scenario, beam);
    }
}

}  // namespace sunfield
