#pragma once

#include <optional>

#include "render/land/cover_maps.h"

namespace sunfield {

/// The z of the water that covers most of the view, if any is in sight.
[[nodiscard]] std::optional<double> main_water_z(const View& view, const Landscape& land,
                                                 const CoverMaps* cover);

/// The view from under that water, upside down, at `scale` times the resolution.
[[nodiscard]] View mirrored_view(const View& view, double water_z, double scale);

}  // namespace sunfield
