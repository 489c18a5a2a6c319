#pragma once

#include <vector>

#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield {

/// A ground layer that can show on this site, with its automatic settings resolved.
struct GroundLayer {
    std::size_t slot = 0;
    LayerSettings settings;
    Interval height_m;
    Interval slope_deg;
};

/// The false colour of each layer, for pictures that show the layers' weights.
inline constexpr std::array<std::uint32_t, layer_names.size()> key_colors{
    0x00ff00, 0xff8000, 0xff0000, 0xffffff, 0xffff00, 0x00ffff,
    0xff00ff, 0x8000ff, 0x008080, 0x800000, 0xa0a0a0, 0x404040};

/// Returns the layers that can show, from the bottom up. The first fills whatever the others leave. Throws
/// InputError if all are turned off, or if one needs a mask and there is none.
[[nodiscard]] std::vector<GroundLayer> ground_layers(const Scene& scene, const Settings& settings);

/// Returns the names of the bands of the layers pass: every enabled layer, then water. A site with no
/// landscape has just "land" and "street".
[[nodiscard]] std::vector<std::string> layer_bands(const Scene& scene, const Settings& settings);

/// Returns the elevation above which no trees grow.
[[nodiscard]] double tree_line_m(const Scene& scene, const Settings& settings);

}  // namespace sunfield
