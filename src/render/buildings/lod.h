#pragma once

#include "render/frame.h"

namespace sunfield {

/// How one tile of buildings is drawn, in every pass of a picture.
struct TileLod {
    float error_m = 0;       ///< For `coarsened`: a power of two, or 0 for the tile as it is.
    bool is_plain = false;   ///< Its windows are too small to see.
    bool is_hidden = false;  ///< From the camera, though not from the sun.
};

/// For each tile. It goes by distance and not depth, so that turning the camera changes nothing, unless
/// `render.edge_loss` is set.
[[nodiscard]] std::vector<TileLod> choose_details(const Scene& scene, const View& whole,
                                                  const Settings& settings);

}  // namespace sunfield
