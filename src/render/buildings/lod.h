#pragma once

#include "render/frame.h"

namespace sunfield {

/// The level of detail at which one tile of buildings is drawn, in every pass of a picture.
struct TileLod {
    float error_m = 0;       ///< The error to pass to `coarsened`: a power of two, or 0 for full detail.
    bool is_plain = false;   ///< True if the tile's windows are too small to see.
    bool is_hidden = false;  ///< True if the tile is hidden from the camera. It still casts shadows.
};

/// Returns the LOD of each tile. It depends on distance rather than depth, so turning the camera changes
/// nothing unless `render.edge_loss` is set.
[[nodiscard]] std::vector<TileLod> choose_details(const Scene& scene, const View& whole,
                                                  const Settings& settings);

}  // namespace sunfield
