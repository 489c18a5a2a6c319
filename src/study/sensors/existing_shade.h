#pragma once

#include <atomic>
#include <deque>
#include <shared_mutex>
#include <unordered_map>

#include "study/sensors/sensors.h"
#include "trace/beam.h"

namespace sunfield {

/// Remembers which rays of each sensor the existing site blocks, so that it is traced once for all the design
/// options. An option then meets only its own buildings, and the existing ones again only along those rays
/// that pass through a building that it replaces. Any thread may use it.
class ExistingShade {
public:
    /// Leaves the beam as it would be after meeting the triangles of the scenario "before", and returns its
    /// darkness after meeting only those that last. The beam must just have been aimed from `sensors` with
    /// `ray_set`. `site_key` tells apart versions of the existing site, such as those with other heights.
    [[nodiscard]] Beam::Darkness meet(const TraceScene& casters, std::uint64_t site_key,
                                      const RaySet& ray_set, std::span<const Sensor> sensors, Beam& beam);

    /// These count the sensors for which the existing site was traced, and those for which it was recalled.
    [[nodiscard]] std::size_t traced() const { return traced_; }
    [[nodiscard]] std::size_t recalled() const { return recalled_; }

private:
    struct Key {
        std::uint64_t job;
        glm::vec3 place;
        glm::vec3 normal;
        bool operator==(const Key&) const = default;
    };

    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    [[nodiscard]] bool recall(std::uint64_t job, std::span<const Sensor> sensors,
                              Beam::Darkness& darkness) const;
    void remember(std::uint64_t job, std::span<const Sensor> sensors, const Beam::Darkness& darkness);

    mutable std::shared_mutex mutex_;
    std::unordered_map<Key, const std::uint16_t*, Hash> masks_;  ///< Each sensor has a mask for each packet.
    std::deque<std::vector<std::uint16_t>> blocks_;
    std::size_t bytes_ = 0;
    std::atomic<std::size_t> traced_ = 0;
    std::atomic<std::size_t> recalled_ = 0;
};

}  // namespace sunfield
