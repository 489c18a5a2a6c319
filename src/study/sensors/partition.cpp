#include "study/sensors/partition.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

/// A patch has enough sensors that few of its blocks are left partly empty.
constexpr double sensors_per_patch = 4096;

}  // namespace

SensorPartition::SensorPartition(const Region& region, double expected, ShardStream shard_stream)
    : region_(region), expected_(expected), shard_stream_(std::move(shard_stream)) {
    const glm::dvec2 size_m = region.box().size();
    side_m_ = std::sqrt(size_m.x * size_m.y / std::max(expected / sensors_per_patch, 16.0));
    size_ = glm::ceil(size_m / side_m_);
}

std::size_t SensorPartition::patch_of(glm::dvec2 place) const {
    const glm::ivec2 patch =
        glm::clamp((place - region_.corner) / side_m_, glm::dvec2(0), glm::dvec2(size_ - 1));
    return static_cast<std::size_t>(patch.y) * size_.x + patch.x;
}

Sensors SensorPartition::place_own(const std::function<Sensors(const Box2&)>& place) const {
    const std::size_t first = shard_stream_.start_of(shard_stream_.first, patches());
    const std::size_t end = shard_stream_.start_of(shard_stream_.end, patches());
    Box2 box;
    for (std::size_t patch = first; patch < end; ++patch) {
        const std::size_t row = patch / size_.x;
        const glm::dvec2 corner = region_.corner + glm::dvec2(patch % size_.x, row) * side_m_;
        box.add(Box2{corner, corner + side_m_});
    }
    // The box is grown because a wall just outside it can have sensors inside, or duplicates of those.
    Sensors own = box.empty() ? Sensors() : place(box.grown(2));
    std::erase_if(own, [&](const Sensor& sensor) {
        const std::size_t patch = patch_of(sensor.place);
        return patch < first || patch >= end;
    });
    return own;
}

Sensors SensorPartition::sensors(const std::function<Sensors(const Box2&)>& place) const {
    if (!shard_stream_.transfer) {
        return place(region_.box());
    }
    Sensors all = shard_stream_.is_merging ? Sensors() : place_own(place);
    for (std::size_t part = shard_stream_.first; part < shard_stream_.end; ++part) {
        const std::size_t start = shard_stream_.is_merging ? all.size() : 0;
        std::array count{all.size()};
        shard_stream_.pass(part, std::span(count));
        all.resize(start + count[0]);
        shard_stream_.pass(part, std::span(all).subspan(start));
    }
    put_in_order(all, region_);
    return all;
}

}  // namespace sunfield
