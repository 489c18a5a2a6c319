#pragma once

#include <glm/mat4x4.hpp>

#include "scene/scene.h"

namespace sunfield {

/// Finds the triangles of a tile that may cover the centre of a pixel. A software rasteriser spends twenty
/// times as long on each of the others, only to draw nothing; a GPU is better left to itself.
class SmallTriangleCuller {
public:
    struct Target {
        glm::mat4 clip_from_tile;
        glm::ivec2 size;
        glm::ivec2 low;  ///< Only the pixels from here to `high` matter.
        glm::ivec2 high;
        bool culls_backs;
    };

    explicit SmallTriangleCuller(const Tile& tile);

    /// Replaces `kept` with those of the first `count` indices, in their order.
    void sift(const Target& target, std::size_t count, std::vector<std::uint32_t>& kept) const;

private:
    std::array<std::vector<float>, 3> places_;  ///< By axis.
    std::vector<std::uint32_t> indices_;
};

}  // namespace sunfield
