#pragma once

#include <vector>

#include "scene/scene.h"
#include "view/camera.h"

namespace sunfield {

/// One depth map's window, in the axes of its `Cascades`.
struct Cascade {
    glm::dvec2 corner{0};  ///< The window's corner, a whole number of texels from the site's origin.
    glm::dvec2 texel_m{0};
    double far_m = 0;  ///< The view depth up to which this map is used.
    Box2 needed{};     ///< The part of the map that this view reads, as x and y of clip space.
};

/// The orthographic projections of a set of cascaded depth maps, which are finer near the camera.
struct Cascades {
    /// The light's axes, as columns: horizontal across the light, upward across it, and toward it.
    glm::dmat3 axes{1};
    double top_m = 0;  ///< All casters lie between `bottom_m` and `top_m` along the third axis.
    double bottom_m = 0;
    int map_size = 0;
    std::vector<Cascade> maps;  ///< The cascades, nearest first. There is at least one.

    [[nodiscard]] glm::dmat4 clip_from_world(const Cascade& map) const;
};

/// Each map blends into the next over this fraction of its far depth.
inline constexpr double cascade_blend = 0.05;

struct CascadeRequest {
    glm::dvec3 to_light{0, 0, 1};  ///< The direction toward the light, which must be above the horizon.
    int map_size = 0;
    int most_maps = 1;
    double margin_m = 0;  ///< How far beside the visible points the maps will be read.
    double density = 0;   ///< If positive, the maps shrink to about this many texels across a pixel.
};

/// Fits a window around each slice of the view, taking in every building between the slice and the light. A
/// window keeps its size as the camera turns or the tile changes, and moves in whole texels, so shadow edges
/// hold still and tiles meet without a seam.
[[nodiscard]] Cascades fit_cascades(const View& view, const Scene& scene, const CascadeRequest& request);

}  // namespace sunfield
