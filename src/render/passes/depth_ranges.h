#pragma once

#include <functional>

#include "render/frame.h"

namespace sunfield {

/// Calls `draw` with each projection, nearest first. From grass to mountains is more than a depth buffer can
/// tell apart, so such a view is cut in two, and each part gets half of the buffer's range.
void in_depth_ranges(const Frame& frame, const std::function<void(const glm::dmat4& clip_from_world)>& draw);

}  // namespace sunfield
