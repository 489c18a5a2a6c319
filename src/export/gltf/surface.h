#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/grid.h"
#include "scene/scene.h"

namespace sunfield::gltf {

/// Returns the extent of the ground to export: the known terrain and all that stands on it or, without
/// terrain, a margin of level ground around the site.
[[nodiscard]] Box2 ground_box(const Scene& scene);

/// Tells whether a place is drawn as water.
class Wetness {
public:
    explicit Wetness(const Landscape& land);
    [[nodiscard]] bool at(glm::dvec2 place) const;

private:
    const Landscape* land_;
    Grid<float> mapped_;  ///< A field that is positive inside the land cover's water.
};

/// A triangulation of `ground_box` without cracks. Triangles are smallest where the ground bends or meets
/// water, and near the buildings.
struct Surface {
    struct Point {
        glm::dvec2 place;
        double spacing_m;  ///< The distance to the point's nearest neighbours.
    };

    struct Triangle {
        std::array<std::uint32_t, 3> corners;  ///< Indices of points, anticlockwise from above.
        std::size_t zone;                      ///< The index of the first zone that contains the triangle.
    };

    /// Nested boxes, each of which gets a texture of its own. The first surrounds the buildings, and the last
    /// covers all the ground. No triangle crosses a zone's border.
    std::vector<Box2> zones;
    std::vector<Point> points;
    std::vector<Triangle> triangles;
};

[[nodiscard]] Surface triangulate_ground(const Scene& scene, const Wetness& wetness);

}  // namespace sunfield::gltf
