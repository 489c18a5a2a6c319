#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace sunfield {

/// Reorders the items by k-d splits into compact groups, and returns the groups. Each has at most `most`
/// items, is no wider than `widest` along any axis, and is full where possible.
template <class Item>
[[nodiscard]] std::vector<std::span<Item>> cluster(std::span<Item> items, auto place_of, std::size_t most,
                                                   float widest) {
    std::vector<std::span<Item>> groups;
    std::vector<std::span<Item>> pending(items.empty() ? 0 : 1, items);
    while (!pending.empty()) {
        const std::span<Item> some = pending.back();
        pending.pop_back();
        glm::vec3 low = place_of(some.front());
        glm::vec3 high = low;
        for (const Item& item : some) {
            low = glm::min(low, place_of(item));
            high = glm::max(high, place_of(item));
        }
        const glm::vec3 size = high - low;
        const int axis = size.z > std::max(size.x, size.y) ? 2 : static_cast<int>(size.y > size.x);
        if (some.size() <= most && size[axis] <= widest) {
            groups.push_back(some);
            continue;
        }
        const std::size_t half =
            some.size() <= most ? some.size() / 2 : (some.size() + most - 1) / most / 2 * most;
        std::nth_element(some.begin(), some.begin() + half, some.end(),
                         [&](const Item& a, const Item& b) { return place_of(a)[axis] < place_of(b)[axis]; });
        pending.push_back(some.subspan(half));
        pending.push_back(some.first(half));
    }
    return groups;
}

}  // namespace sunfield
