#pragma once

#include "core/shard_stream.h"
#include "study/sensors/sensors.h"

namespace sunfield {

/// Cuts a study's region into patches, and says which belong to this run. Sensors are grouped within a patch,
/// and the patches are the same for any number of shards, so the results are the same too.
class SensorPartition {
public:
    /// Makes a partition with one patch and no shards.
    SensorPartition() = default;

    /// `expected` is an estimate of the number of sensors in the whole region.
    SensorPartition(const Region& region, double expected, ShardStream shard_stream);

    [[nodiscard]] double expected() const { return expected_; }

    /// Makes `expected` return the number of sensors in a larger study, of which the region is one district.
    void expect_in_all(double sensors) { expected_ = sensors; }

    [[nodiscard]] const ShardStream& shard_stream() const { return shard_stream_; }
    [[nodiscard]] std::size_t patches() const { return static_cast<std::size_t>(size_.x) * size_.y; }

    /// Returns the patch that holds a place, or the nearest. Patches are numbered in rows from west to east,
    /// the direction of a low sun's long shadows.
    [[nodiscard]] std::size_t patch_of(glm::dvec2 place) const;

    /// Returns this run's sensors. `place` must return at least the sensors in the box that it is given. A
    /// shard writes its own to the shard stream, and the run that merges shards reads them back.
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
