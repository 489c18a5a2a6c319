#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/geometry.h"

namespace sunfield {

/// Embree's device, which its scenes and hierarchies share.
[[nodiscard]] std::shared_ptr<void> open_embree();

/// A tree of boxes that Embree builds, for queries of our own.
class Hierarchy {
public:
    static constexpr unsigned most_in_leaf = 4;

    struct Node {
        glm::vec3 min{0};
        glm::vec3 max{0};
        std::array<const Node*, 2> children{};  ///< Null in a leaf.
        std::array<std::uint32_t, most_in_leaf> items{};
        std::uint32_t count = 0;
    };

    Hierarchy() = default;
    Hierarchy(const std::shared_ptr<void>& device, std::size_t count,
              const std::function<Box3(std::size_t)>& box_of);

    /// Null if there are no items.
    [[nodiscard]] const Node* root() const { return root_; }

private:
    std::shared_ptr<void> memory_;
    const Node* root_ = nullptr;
};

}  // namespace sunfield
