#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace sunfield {

/// A union-find forest over the numbers below a count.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    /// Returns the least member of the item's set.
    std::uint32_t root(std::size_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return static_cast<std::uint32_t>(item);
    }

    void join(std::size_t one, std::size_t other) {
        const std::uint32_t first = root(one);
        const std::uint32_t second = root(other);
        parents_[std::max(first, second)] = std::min(first, second);
    }

    /// Returns the members of each set, in order.
    std::vector<std::vector<std::uint32_t>> sets() {
        std::vector<std::vector<std::uint32_t>> all(parents_.size());
        for (std::uint32_t item = 0; item < parents_.size(); ++item) {
            all[root(item)].push_back(item);
        }
        std::erase(all, std::vector<std::uint32_t>());
        return all;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace sunfield
