#include "study/tracing.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <mutex>

#include "study/clusters.h"

namespace sunfield {

Tracing::Tracing(const Casters& casters, const Sensors& sensors, Observer& observer, Allotment allotment)
    : casters_(casters), sensors_(sensors), observer_(observer), allotment_(std::move(allotment)) {
    constexpr float widest_m = 64;
    struct Item {
        glm::vec3 place;
        std::uint32_t sensor;
    };
    std::vector<std::vector<Item>> patches(allotment_.patches());
    for (std::uint32_t i = 0; i < sensors.size(); ++i) {
        patches[allotment_.patch_of(sensors[i].place)].push_back({sensors[i].place, i});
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
    if (!allotment_.ledger().is_merging) {
        find_zones();
    }
}

void Tracing::find_zones() {
    std::map<LocalFrames::Square, std::vector<Block>> by_square;
    for (const Block block : blocks_) {
        by_square[LocalFrames::square_of(sensors_[block.front()].place)].push_back(block);
    }
    LocalFrames frames(casters_.scene());
    double done = 0;
    for (auto& [square, blocks] : by_square) {
        const double share = static_cast<double>(blocks.size()) / static_cast<double>(blocks_.size());
        zones_.push_back({frames.of(square), std::move(blocks), {done, done + share}});
        done += share;
    }
}

void Tracing::for_each_block(const Zone& zone, std::string_view task, glm::dvec2 done,
                             const std::function<void(Block)>& work) const {
    std::atomic<std::size_t> finished = 0;
    std::mutex telling;
    tbb::parallel_for(std::size_t{0}, zone.blocks.size(), [&](std::size_t i) {
        work(zone.blocks[i]);
        if (const std::size_t count = finished++; count % 256 == 0) {
            const double share = static_cast<double>(count) / static_cast<double>(zone.blocks.size());
            const std::scoped_lock lock(telling);
            observer_.progress(task, glm::mix(done.x, done.y, glm::mix(zone.done.x, zone.done.y, share)));
        }
    });
}

void Tracing::for_each_shared(const std::function<void(const Ledger&, std::size_t, Block)>& pass) const {
    const Ledger& ledger = allotment_.ledger();
    const auto start_of = [&](std::size_t part) {
        return first_blocks_[ledger.start_of(part, allotment_.patches())];
    };
    for (std::size_t part = ledger.first; ledger.transfer && part < ledger.end; ++part) {
        for (std::size_t i = start_of(part); i < start_of(part + 1); ++i) {
            pass(ledger, part, blocks_[i]);
        }
    }
}

void Tracing::trace(const Fan& fan, Block block, std::span<const World> worlds,
                    const std::function<void(World, const Beam&)>& take) const {
    thread_local Beam shared;
    thread_local Beam own;
    std::array<glm::vec3, Beam::lanes> places{};
    std::array<glm::vec3, Beam::lanes> normals{};
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
        places.at(lane) = sensors_[block[lane]].place;
        normals.at(lane) = sensors_[block[lane]].normal;
    }
    shared.aim(fan, std::span(places).first(block.size()), std::span(normals).first(block.size()));
    shared.meet(casters_.lasting());
    shared.meet_crowns(casters_);
    for (const World& world : worlds) {
        Beam& beam = &world == &worlds.back() ? shared : own = shared;
        beam.meet(casters_.only_in(world));
        take(world, beam);
    }
}

void Tracing::run(const Zone& zone, const Fan& fan, std::span<const World> worlds, std::string_view task,
                  glm::dvec2 done, const std::function<void(Block, World, const Beam&)>& take) const {
    for_each_block(zone, task, done, [&](Block block) {
        trace(fan, block, worlds, [&](World world, const Beam& beam) { take(block, world, beam); });
    });
}

void Tracing::run(const Fan& fan, std::span<const World> worlds, std::string_view task, glm::dvec2 done,
                  const std::function<void(Block, World, const Beam&)>& take) const {
    for (const Zone& zone : zones_) {
        run(zone, fan, worlds, task, done, take);
    }
}

}  // namespace sunfield
