#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>

#include "core/geometry.h"

namespace sunfield {

/// Creates the Embree device that scenes and BVHs share. Throws Error if Embree cannot start.
[[nodiscard]] std::shared_ptr<void> open_embree();

/// A bounding volume hierarchy that Embree builds and our own code traverses.
class Bvh {
public:
    static constexpr unsigned most_in_leaf = 4;

    struct Node {
        glm::vec3 min{0};
        glm::vec3 max{0};
        std::array<const Node*, 2> children{};  ///< Both are null in a leaf.
        std::array<std::uint32_t, most_in_leaf> items{};
        std::uint32_t count = 0;
        std::uint32_t items_below = 0;  ///< The number of items in this node and in all those under it.

        /// Returns whether a ray meets this node's box within `reach_m`. `inverse` is 1 over its direction.
        [[nodiscard]] bool meets(glm::vec3 from, glm::vec3 inverse, float reach_m) const {
            const glm::vec3 low = (min - from) * inverse;
            const glm::vec3 high = (max - from) * inverse;
            const glm::vec3 near = glm::min(low, high);
            const glm::vec3 far = glm::max(low, high);
            return glm::max(glm::max(near.x, near.y), glm::max(near.z, 0.F)) <=
                   glm::min(glm::min(far.x, far.y), glm::min(far.z, reach_m));
        }

        /// Returns the index of the child whose box is nearer to a point. This must not be a leaf.
        [[nodiscard]] std::size_t nearer_child(glm::vec3 point) const {
            const auto range = [&](const Node* child) {
                const glm::vec3 away = point - glm::clamp(point, child->min, child->max);
                return glm::dot(away, away);
            };
            return range(children[1]) < range(children[0]) ? 1 : 0;
        }

        /// Returns whether a ray straight up from the point meets this node's box.
        [[nodiscard]] bool is_over(glm::dvec3 point) const {
            return point.z <= max.z && point.x >= min.x && point.x <= max.x && point.y >= min.y &&
                   point.y <= max.y;
        }
    };

    Bvh() = default;
    Bvh(const std::shared_ptr<void>& device, std::size_t count,
        const std::function<Box3(std::size_t)>& box_of, unsigned leaf_size = most_in_leaf);

    /// Returns 1 over each component of a direction, which is finite even where that is zero.
    [[nodiscard]] static glm::vec3 inverse_of(glm::vec3 direction) {
        return 1.F / glm::mix(direction, glm::vec3(1e-20F), glm::equal(direction, glm::vec3(0)));
    }

    /// Returns null if there are no items.
    [[nodiscard]] const Node* root() const { return root_; }

    /// Traverses the tree, skipping each subtree whose node `enters` rejects, and calls `take` with every
    /// item in the leaves that it reaches.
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
