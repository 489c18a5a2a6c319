#pragma once

#include <optional>

#include "render/frame.h"

namespace sunfield {

/// The parts of a picture of a site on bare ground. Beyond the buildings and their shadows, that ground
/// varies so slowly that it can be lit at every fourth pixel each way, and has no edge to smooth.
struct OpenGround {
    static constexpr int pixels_per_sample = 4;

    PixelBoxes open;
    PixelBoxes busy;  ///< All the rest of the picture.
    PixelBoxes lit;   ///< The same with a border, which FXAA reads.
};

/// Divides a picture that is one tile. Returns nothing without `render.shortcuts`, if the frame has anything
/// that could show on open ground, or if too little of it is open.
[[nodiscard]] std::optional<OpenGround> find_open_ground(const Frame& frame);

}  // namespace sunfield
