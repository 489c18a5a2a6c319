#pragma once

#include <glm/mat4x4.hpp>

#include "scene/scene.h"

namespace sunfield {

/// Culls the triangles of a tile that cannot cover the centre of any pixel. A software rasteriser spends
/// twenty times as long on such a triangle as this test does, only to draw nothing. A GPU is faster without
/// the test.
class SmallTriangleCuller {
public:
    struct Target {
        glm::mat4 clip_from_tile;
        glm::ivec2 size;
        glm::ivec2 low;  ///< Only the pixels from `low` to `high` matter.
        glm::ivec2 high;
        bool culls_backs;
    };

    explicit SmallTriangleCuller(const Tile& tile);

    /// Tests the triangles of the first `count` indices, and replaces `kept` with the indices of those that
    /// may cover a pixel, in their original order.
    void cull(const Target& target, std::size_t count, std::vector<std::uint32_t>& kept) const;

private:
    std::array<std::vector<float>, 3> places_;  ///< The vertex positions, with one array for each axis.
    std::vector<std::uint32_t> indices_;
};

}  // namespace sunfield
