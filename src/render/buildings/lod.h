#pragma once

#include "render/frame.h"

namespace sunfield {

/// How much of a facade is painted. Each is a variant of the buildings' shader.
enum class FacadeDetail {
    full,
    flat,   ///< Without the reveals, frames and sills of a decorated window, which are too small to see.
    plain,  ///< With only the mean colour of the windows.
    roofs,  ///< Nothing, for faces that are not walls.
};

/// The level of detail at which one tile of buildings is drawn, in every pass of a picture.
struct TileLod {
    float error_m = 0;  ///< The error to pass to `coarsened`: a power of two, or 0 for full detail.
    FacadeDetail facades = FacadeDetail::full;
    bool is_hidden = false;  ///< True if the tile is hidden from the camera. It still casts shadows.
};

/// Returns the LOD of each tile. It depends on distance rather than depth, so turning the camera changes
/// nothing unless `render.edge_loss` is set.
[[nodiscard]] std::vector<TileLod> choose_details(const Scene& scene, const View& whole,
                                                  const Settings& settings);

}  // namespace sunfield
