#pragma once

#include "core/shard_stream.h"
#include "study/sensors/sensors.h"

namespace sunfield {

/// Cuts a study's region into patches, and says which are this run's. Sensors are grouped within a patch, and
/// the patches are the same for any number of shards, which is why their results are too.
class SensorPartition {
public:
    /// One patch, and no shards.
    SensorPartition() = default;

    /// `expected` is about how many sensors there are in all.
    SensorPartition(const Region& region, double expected, ShardStream shard_stream);

    [[nodiscard]] double expected() const { return expected_; }
    [[nodiscard]] const ShardStream& shard_stream() const { return shard_stream_; }
    [[nodiscard]] std::size_t patches() const { return static_cast<std::size_t>(size_.x) * size_.y; }

    /// They go in rows from west to east, the way of a low sun's long shadows.
    [[nodiscard]] std::size_t patch_of(glm::dvec2 place) const;

    /// This run's sensors. A shard has `place` find at least those in a box, and puts its own in the ledger;
    /// the run that merges shards reads theirs.
    [[nodiscard]] Sensors sensors(const std::function<Sensors(const Box2&)>& place) const;

private:
    [[nodiscard]] Sensors place_own(const std::function<Sensors(const Box2&)>& place) const;

    Region region_;
    double expected_ = 0;
    double side_m_ = 1;
    glm::ivec2 size_{1};
    ShardStream shard_stream_;
};

}  // namespace sunfield
