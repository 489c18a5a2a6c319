#pragma once

#include <vector>

#include "core/image.h"
#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

// Pictures of any size, drawn a tile at a time.

namespace sunfield {

struct PosterTile {
    View view;        ///< Overlaps its neighbours by more than any filter reaches.
    glm::ivec2 from;  ///< The part of the picture that this tile supplies, from the lower left.
    glm::ivec2 to;
};

[[nodiscard]] std::vector<PosterTile> split_poster(const Camera& camera, const Settings& settings);

[[nodiscard]] Image blank_poster(const Scene& scene, const Settings& settings, Encoding encoding);

/// Copies the tile's part from the bound target, which holds up to four bands.
void fetch_tile(const PosterTile& tile, int first_band, Image& image);

}  // namespace sunfield
