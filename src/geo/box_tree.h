#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "site/site.h"

namespace sunfield {

/// A bounding volume hierarchy (BVH) over boxes in the plane, split at the median. A point is stored as a box
/// of no size.
class BoxTree {
public:
    struct Item {
        Box2 box;
        std::size_t id = 0;
    };

    /// The root is node 0, and the children of node n are nodes 2n + 1 and 2n + 2.
    struct Node {
        Box2 box;
        std::span<const Item> items;  ///< All the items in this node's subtree.

        [[nodiscard]] bool is_leaf() const { return items.size() <= leaf_size; }
    };

    explicit BoxTree(std::vector<Item> items);
    BoxTree(const BoxTree&) = delete;
    BoxTree& operator=(const BoxTree&) = delete;
    ~BoxTree() = default;

    /// Returns the items in tree order, in which neighbours on the ground tend to be near one another.
    [[nodiscard]] std::span<const Item> items() const { return items_; }
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

    /// Calls `visit` with each item that touches the box, until it returns true. Tells whether it did.
    template <class Visit>
    bool any_in(const Box2& box, const Visit& visit, std::size_t node = 0) const {
        if (nodes_[node].box.overlap(box).empty()) {
            return false;
        }
        if (!nodes_[node].is_leaf()) {
            return any_in(box, visit, 2 * node + 1) || any_in(box, visit, 2 * node + 2);
        }
        return std::ranges::any_of(nodes_[node].items, [&](const Item& item) {
            return !item.box.overlap(box).empty() && visit(item);
        });
    }

    /// Calls `take` with the id of each item that touches the box.
    void for_each_in(const Box2& box, const auto& take) const {
        any_in(box, [&](const Item& item) {
            take(item.id);
            return false;
        });
    }

private:
    static constexpr std::size_t leaf_size = 16;

    void build(std::size_t node, std::span<Item> items);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

/// Returns one point of each building that has a footprint, with the building's index as its id.
[[nodiscard]] std::vector<BoxTree::Item> point_of_each(std::span<const Building> buildings,
                                                       glm::dvec2 (*point_of)(const Footprint&));

}  // namespace sunfield
