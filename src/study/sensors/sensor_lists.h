#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace sunfield {

/// A short list of items for each sensor, such as its sunlit intervals, stored without a vector for each.
template <class Item>
class SensorLists {
public:
    SensorLists() = default;
    explicit SensorLists(std::size_t sensors) : places_(sensors) {}

    // A copy would point into the original.
    SensorLists(const SensorLists&) = delete;
    SensorLists& operator=(const SensorLists&) = delete;
    SensorLists(SensorLists&&) noexcept = default;
    SensorLists& operator=(SensorLists&&) noexcept = default;
    ~SensorLists() = default;

    /// Tells whether lists were kept at all.
    [[nodiscard]] bool exist() const { return !places_.empty(); }

    [[nodiscard]] std::span<const Item> of(std::size_t sensor) const {
        return {places_[sensor].first, places_[sensor].second};
    }

    /// Stores the lists of some sensors. They follow each other in `items`, and `counts` says how long each
    /// is. Any thread may call it.
    void keep(std::span<const std::uint32_t> sensors, std::vector<Item> items,
              std::span<const std::uint32_t> counts) {
        const Item* next = items.data();
        for (std::size_t i = 0; i < sensors.size(); ++i) {
            places_[sensors[i]] = {next, counts[i]};
            next += counts[i];
        }
        static std::mutex keeping;
        const std::scoped_lock lock(keeping);
        blocks_.push_back(std::move(items));
    }

    /// Empties one sensor's list.
    void clear(std::size_t sensor) { places_[sensor].second = 0; }

private:
    std::vector<std::pair<const Item*, std::uint32_t>> places_;
    std::vector<std::vector<Item>> blocks_;
};

}  // namespace sunfield
