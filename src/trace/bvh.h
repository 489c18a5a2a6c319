#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/geometry.h"

namespace sunfield {

/// Embree's device, which its scenes and hierarchies share.
[[nodiscard]] std::shared_ptr<void> open_embree();

/// A tree of boxes that Embree builds, for queries of our own.
class Bvh {
public:
    static constexpr unsigned most_in_leaf = 4;

    struct Node {
        glm::vec3 min{0};
        glm::vec3 max{0};
        std::array<const Node*, 2> children{};  ///< Null in a leaf.
        std::array<std::uint32_t, most_in_leaf> items{};
        std::uint32_t count = 0;

        /// Whether the way up from the point meets it.
        [[nodiscard]] bool is_over(glm::dvec3 point) const {
            return point.z <= max.z && point.x >= min.x && point.x <= max.x && point.y >= min.y &&
                   point.y <= max.y;
        }
    };

    Bvh() = default;
    Bvh(const std::shared_ptr<void>& device, std::size_t count,
        const std::function<Box3(std::size_t)>& box_of, unsigned leaf_size = most_in_leaf);

    /// Null if there are no items.
    [[nodiscard]] const Node* root() const { return root_; }

    /// Calls `take` with the items of each leaf that `enters` lets in, as it did all the nodes above.
    void visit(const auto& enters, const auto& take) const { visit_from(root_, enters, take); }

private:
    static void visit_from(const Node* node, const auto& enters, const auto& take) {
        for (; node != nullptr && enters(*node); node = node->children[1]) {
            visit_from(node->children[0], enters, take);
            for (std::uint32_t i = 0; i < node->count; ++i) {
                take(node->items[i]);
            }
        }
    }

    std::shared_ptr<void> memory_;
    const Node* root_ = nullptr;
};

}  // namespace sunfield
