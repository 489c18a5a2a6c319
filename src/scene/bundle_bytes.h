#pragma once

#include <string>
#include <string_view>

#include "scene/scene_bundle.h"

// An exhibit as bytes that deflate well. Only the same build reads them: a page carries its own reader.

namespace sunfield {

/// Corners are rounded to this, and elevations to this or 1/256 of their cell. All else is kept exactly.
inline constexpr double packed_step_m = 1.0 / 256;

[[nodiscard]] std::string pack_bundle(const SceneBundle& bundle);

/// Throws Error if the bytes end early, or do not fit together.
[[nodiscard]] SceneBundle unpack_bundle(std::string_view bytes);

}  // namespace sunfield
