#pragma once

#include "core/grid.h"
#include "settings/landscape.h"

namespace sunfield {

/// Elevations above the sea on a square about the origin, for any `generate` but none. Unless the settings
/// give its size, the square holds `built`, which may be empty.
[[nodiscard]] Grid<float> invent_landform(const TerrainSettings& settings, const Box2& built);

}  // namespace sunfield
