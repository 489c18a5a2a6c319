#pragma once

#include "core/grid.h"
#include "settings/landscape.h"

namespace sunfield {

/// Generates a procedural terrain, as elevations above the sea on a square centred on the origin.
/// `settings.generate` must not be `none`. Unless the settings give its size, the square holds `built`, which
/// may be empty.
[[nodiscard]] Grid<float> invent_landform(const TerrainSettings& settings, const Box2& built);

}  // namespace sunfield
