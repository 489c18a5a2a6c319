#pragma once

#include <glm/mat4x4.hpp>

#include <algorithm>
#include <variant>

#include "scene/scene.h"

namespace sunfield {

/// Culls the triangles of a mesh that cannot cover the centre of any pixel. A software rasteriser spends
/// twenty times as long on such a triangle as this test does, only to draw nothing. A GPU is faster without
/// the test.
class SmallTriangleCuller {
public:
    struct Target {
        glm::mat4 clip_from_tile;
        glm::ivec2 size;
        Box2 needed;  ///< The part of the target that will be read, as x and y of clip space.
        bool culls_backs;
    };

    /// Takes vertices of any type that has a `position`.
    SmallTriangleCuller(const auto& vertices, std::vector<std::uint32_t> indices) {
        if (vertices.size() <= 0x10000) {
            indices_ = std::vector<std::uint16_t>(indices.begin(), indices.end());
        } else {
            indices_ = std::move(indices);
        }
        for (int axis = 0; axis < 3; ++axis) {
            places_.at(axis).resize(vertices.size());
            std::ranges::transform(vertices, places_.at(axis).begin(),
                                   [&](const auto& vertex) { return vertex.position[axis]; });
        }
    }

    /// Tests the triangles whose indices lie from `first` up to `end`, and replaces `kept` with the indices
    /// of those that may cover a pixel, in their original order.
    void cull(const Target& target, std::size_t first, std::size_t end,
              std::vector<std::uint32_t>& kept) const;

private:
    std::array<std::vector<float>, 3> places_;  ///< The vertex positions, with one array for each axis.
    std::variant<std::vector<std::uint16_t>, std::vector<std::uint32_t>> indices_;
};

}  // namespace sunfield
