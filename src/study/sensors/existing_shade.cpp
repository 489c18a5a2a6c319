#include "study/sensors/existing_shade.h"

#include <bit>
#include <mutex>

#include "core/random.h"

namespace sunfield {
namespace {

/// Past this much, nothing more is remembered, and those sensors are traced for each option.
constexpr std::size_t most_bytes = std::size_t{1} << 30U;

std::uint64_t mixed(std::uint64_t hash, glm::vec3 vector) {
    return scramble(scramble(hash ^ std::bit_cast<std::uint64_t>(glm::vec2(vector))) ^
                    std::bit_cast<std::uint32_t>(vector.z));
}

/// Identifies the rays, and the terrain as it was triangulated.
std::uint64_t job_of(const TraceScene& casters, std::uint64_t site_key, const RaySet& ray_set) {
    std::uint64_t hash = scramble(site_key + 1);
    if (casters.scene().land.terrain.has_relief) {
        hash = mixed(mixed(hash, {casters.focus().min, casters.spacing_m()}), {casters.focus().max, 0});
    }
    for (const Ray& ray : ray_set.rays) {
        hash = mixed(hash, ray.direction);
    }
    return hash;
}

/// Sets each of the masks to `combine` of itself and the same one of `other`.
void combine_into(Beam::Darkness& masks, const Beam::Darkness& other, const auto& combine) {
    for (std::size_t i = 0; i < masks.size(); ++i) {
        std::ranges::transform(masks[i], other[i], masks[i].begin(), combine);
    }
}

}  // namespace

std::size_t ExistingShade::Hash::operator()(const Key& key) const {
    return mixed(mixed(key.job, key.place), key.normal);
}

bool ExistingShade::recall(std::uint64_t job, std::span<const Sensor> sensors,
                           Beam::Darkness& darkness) const {
    std::array<const std::uint16_t*, Beam::lanes> masks{};
    const std::shared_lock lock(mutex_);
    for (std::size_t lane = 0; lane < sensors.size(); ++lane) {
        const auto found = masks_.find({job, sensors[lane].place, sensors[lane].normal});
        if (found == masks_.end()) {
            return false;
        }
        masks.at(lane) = found->second;
    }
    for (std::size_t lane = 0; lane < masks.size(); ++lane) {
        // A lane that is not in use repeats the first sensor, and the bits that no ray has are already set.
        const std::uint16_t* own = masks.at(lane < sensors.size() ? lane : 0);
        for (std::size_t packet = 0; packet < darkness.size(); ++packet) {
            darkness[packet][lane] |= own[packet];
        }
    }
    return true;
}

void ExistingShade::remember(std::uint64_t job, std::span<const Sensor> sensors,
                             const Beam::Darkness& darkness) {
    static_assert(RayPacket::most <= 16);
    std::vector<std::uint16_t> masks;
    masks.reserve(sensors.size() * darkness.size());
    for (std::size_t lane = 0; lane < sensors.size(); ++lane) {
        for (const Beam::Lanes<std::uint32_t>& packet : darkness) {
            masks.push_back(static_cast<std::uint16_t>(packet[lane]));
        }
    }
    const std::unique_lock lock(mutex_);
    if (bytes_ > most_bytes) {
        return;
    }
    bytes_ += 2 * masks.size() + 2 * sizeof(Key) * sensors.size();
    const std::uint16_t* first = blocks_.emplace_back(std::move(masks)).data();
    for (std::size_t lane = 0; lane < sensors.size(); ++lane) {
        masks_.try_emplace({job, sensors[lane].place, sensors[lane].normal}, first + lane * darkness.size());
    }
}

Beam::Darkness ExistingShade::meet(const TraceScene& casters, std::uint64_t site_key, const RaySet& ray_set,
                                   std::span<const Sensor> sensors, Beam& beam) {
    const std::uint64_t job = job_of(casters, site_key, ray_set);
    const Beam::Darkness unfaced = beam.darkness();
    Beam::Darkness before = unfaced;
    if (!recall(job, sensors, before)) {
        traced_ += sensors.size();
        beam.meet(casters.lasting());
        Beam::Darkness lasting = beam.darkness();
        beam.meet(casters.only_in(Scenario::before));
        remember(job, sensors, beam.darkness());
        return lasting;
    }
    recalled_ += sensors.size();
    // Only a ray that a replaced building blocks can be freed, so all others start out dark for this tracing.
    beam.meet(casters.only_in(Scenario::before));
    Beam::Darkness others = beam.darkness();
    combine_into(others, unfaced,
                 [](std::uint32_t blocked, std::uint32_t behind) { return ~blocked | behind; });
    beam.set_darkness(others);
    beam.meet(casters.lasting());
    Beam::Darkness lasting = beam.darkness();
    combine_into(lasting, before, std::bit_and());
    beam.set_darkness(before);
    return lasting;
}

}  // namespace sunfield
