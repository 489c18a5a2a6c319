#pragma once

#include <vector>

#include "scene/scene.h"
#include "view/camera.h"

namespace sunfield {

/// One depth map's window, in the axes of its `Cascades`.
struct Cascade {
    glm::dvec2 corner{0};  ///< A whole number of texels from the site's origin.
    glm::dvec2 texel_m{0};
    double far_m = 0;  ///< The depth in the view up to which this map serves.
    Box2 needed{};     ///< The part that this view reads, as x and y of clip space.
};

/// Parallel projections of the buildings, finer near the camera.
struct Cascades {
    glm::dmat3 axes{1};  ///< Columns: level across the light, across it and upward, and toward it.
    double top_m = 0;    ///< Along the third axis, all buildings lie between these two.
    double bottom_m = 0;
    int map_size = 0;
    std::vector<Cascade> maps;  ///< At least one.

    [[nodiscard]] glm::dmat4 clip_from_world(const Cascade& map) const;
};

/// A map hands over to the next across this share of its far depth.
inline constexpr double cascade_blend = 0.05;

struct CascadeRequest {
    glm::dvec3 to_light{0, 0, 1};  ///< Above the horizon.
    int map_size = 0;
    int most_maps = 1;
    double margin_m = 0;  ///< How far beside the visible points the maps will be read.
    double density = 0;   ///< Above zero, the maps shrink to about this many texels across a pixel.
};

/// Fits a window around each slice of the view; it takes in every building between the slice and the light.
/// A window keeps its size as the camera turns or the tile changes, and moves in whole texels, so shadow
/// edges hold still and tiles meet without a seam.
[[nodiscard]] Cascades fit_cascades(const View& view, const Scene& scene, const CascadeRequest& request);

}  // namespace sunfield
