#pragma once

#include <string>
#include <string_view>

#include "scene/scene_bundle.h"

// Serializes a SceneBundle into bytes that deflate well. Only the build that wrote them can read them, which
// is enough because an exported page carries its own reader.

namespace sunfield {

/// Vertex positions are rounded to this step, and elevations to this or about 1/256 of their cell, whichever
/// is larger. Everything else is kept exactly.
inline constexpr double packed_step_m = 1.0 / 256;

[[nodiscard]] std::string pack_bundle(const SceneBundle& bundle);

/// Reads what `pack_bundle` wrote. Throws Error if the bytes are truncated or inconsistent.
[[nodiscard]] SceneBundle unpack_bundle(std::string_view bytes);

}  // namespace sunfield
