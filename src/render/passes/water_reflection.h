#pragma once

#include <optional>

#include "render/land/cover_maps.h"

namespace sunfield {

/// Returns the median z of the water in the picture, or nothing if no water is in sight.
[[nodiscard]] std::optional<double> main_water_z(const View& view, const Landscape& land,
                                                 const CoverMaps* cover);

/// Returns the view mirrored in the plane at `water_z`, for a planar reflection. It is upside down, and has
/// `scale` times the resolution.
[[nodiscard]] View mirrored_view(const View& view, double water_z, double scale);

}  // namespace sunfield
