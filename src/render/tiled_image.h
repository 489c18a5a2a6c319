#pragma once

#include <vector>

#include "core/image.h"
#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

// Splits pictures of any size into tiles, and assembles the tiles once they are drawn.

namespace sunfield {

struct ImageTile {
    View view;  ///< The tile's view, which overlaps its neighbours by more than any filter reaches.
    /// `from` and `to` bound the pixels that this tile supplies, counted from the picture's lower left.
    glm::ivec2 from;
    glm::ivec2 to;
};

[[nodiscard]] std::vector<ImageTile> split_into_image_tiles(const Camera& camera, const Settings& settings);

/// Allocates an image with the size and the bands that the settings call for.
[[nodiscard]] Image blank_image(const Scene& scene, const Settings& settings, Encoding encoding);

/// Copies the tile's part of the picture from the bound target into up to four bands of `image`, starting at
/// `first_band`.
void fetch_tile(const ImageTile& tile, int first_band, Image& image);

}  // namespace sunfield
