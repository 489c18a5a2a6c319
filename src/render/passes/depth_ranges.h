#pragma once

#include <functional>

#include "render/frame.h"

namespace sunfield {

/// Calls `draw` with the projection of each depth range, nearest first. A view from grass to mountains
/// exceeds the depth buffer's precision, so it is split in two, and each part gets half of the buffer's
/// range.
void in_depth_ranges(const Frame& frame, const std::function<void(const glm::dmat4& clip_from_world)>& draw);

}  // namespace sunfield
