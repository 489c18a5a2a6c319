#pragma once

#include <cstddef>

namespace sunfield {

struct DrawCounts {
    std::size_t triangles = 0;
    std::size_t draw_calls = 0;
    std::size_t mesh_bytes = 0;  ///< The size of the building vertices newly uploaded to the driver.
    /// The most triangles of buildings that a software rasteriser was given in one pass without a flush.
    std::size_t most_queued_triangles = 0;
    std::size_t roof_triangles = 0;  ///< Those of `triangles` that the roofs' own, cheap shader drew.
    std::size_t occluder_triangles =
        0;  ///< Those of `triangles` that drew only depth, ahead of a costly shader.
    std::size_t whole_target_passes = 0;  ///< The passes that shaded every pixel of a picture.
    std::size_t cleared_texels = 0;       ///< The texels of shadow maps and height maps that were cleared.
};

}  // namespace sunfield
