#include "study/tracing.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <mutex>

#include "study/clusters.h"

namespace sunfield {

Tracing::Tracing(const Casters& casters, const Sensors& sensors, Observer& observer, Ledger ledger)
    : casters_(casters), sensors_(sensors), observer_(observer), ledger_(std::move(ledger)) {
    constexpr float widest_m = 64;
    struct Item {
        glm::vec3 place;
        std::uint32_t sensor;
    };
    std::vector<Item> items(sensors.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        items[i] = {sensors[i].place, i};
    }
    order_.reserve(items.size());
    for (const std::span<Item> group : cluster(
             std::span(items), [](const Item& item) { return item.place; }, Beam::lanes, widest_m)) {
        for (const Item& item : group) {
            order_.push_back(item.sensor);
        }
        blocks_.push_back(std::span(order_).last(group.size()));
    }
}

void Tracing::for_each_block(std::string_view task, glm::dvec2 done,
                             const std::function<void(Block)>& work) const {
    std::atomic<std::size_t> finished = 0;
    std::mutex telling;
    const std::size_t first = ledger_.start_of(ledger_.first, blocks_.size());
    const std::size_t end = ledger_.is_merging ? first : ledger_.start_of(ledger_.end, blocks_.size());
    tbb::parallel_for(first, end, [&](std::size_t i) {
        work(blocks_[i]);
        if (const std::size_t count = finished++; count % 256 == 0) {
            const std::scoped_lock lock(telling);
            observer_.progress(task, glm::mix(done.x, done.y,
                                              static_cast<double>(count) / static_cast<double>(end - first)));
        }
    });
}

void Tracing::for_each_shared(const std::function<void(const Ledger&, std::size_t, Block)>& pass) const {
    for (std::size_t part = ledger_.first; ledger_.transfer && part < ledger_.end; ++part) {
        for (std::size_t i = ledger_.start_of(part, blocks_.size());
             i < ledger_.start_of(part + 1, blocks_.size()); ++i) {
            pass(ledger_, part, blocks_[i]);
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

void Tracing::run(const Fan& fan, std::span<const World> worlds, std::string_view task, glm::dvec2 done,
                  const std::function<void(Block, World, const Beam&)>& take) const {
    for_each_block(task, done, [&](Block block) {
        trace(fan, block, worlds, [&](World world, const Beam& beam) { take(block, world, beam); });
    });
}

}  // namespace sunfield
