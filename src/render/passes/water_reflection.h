#pragma once

#include <optional>

#include "render/land/cover_maps.h"

namespace sunfield {

/// The water that a picture shows.
struct SeenWater {
    double z = 0;  ///< The median level.
    Box2 pixels;   ///< The part of the picture that holds all water but small ponds.
};

/// Returns nothing if no water is in sight.
[[nodiscard]] std::optional<SeenWater> find_water(const View& view, const Landscape& land,
                                                  const CoverMaps* cover);

/// Returns the part of a tile that lies in a box of the picture's pixels.
[[nodiscard]] View part_of(const View& tile, const Box2& pixels);

/// Returns the view mirrored in the plane at `water_z`, for a planar reflection. It is upside down, and has
/// `scale` times the resolution.
[[nodiscard]] View mirrored_view(const View& view, double water_z, double scale);

}  // namespace sunfield
