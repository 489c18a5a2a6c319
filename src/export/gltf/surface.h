#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/grid.h"
#include "scene/scene.h"

namespace sunfield::gltf {

/// The known terrain and all that stands on it; or a margin of level ground around the site.
[[nodiscard]] Box2 ground_box(const Scene& scene);

/// Where a picture shows water.
class Wetness {
public:
    explicit Wetness(const Landscape& land);
    [[nodiscard]] bool at(glm::dvec2 place) const;

private:
    const Landscape* land_;
    Grid<float> mapped_;  ///< Positive inside the water of the land cover.
};

/// Triangles without cracks over `ground_box`. They are smallest where the ground bends or meets water, and
/// near the buildings.
struct Surface {
    struct Point {
        glm::dvec2 place;
        double spacing_m;  ///< To its nearest neighbours.
    };

    struct Triangle {
        std::array<std::uint32_t, 3> corners;  ///< Anticlockwise from above.
        std::size_t zone;                      ///< The first that holds it.
    };

    /// Each lies in the next, and gets a texture of its own. The first is around the buildings, and the last
    /// is all. No triangle crosses a border.
    std::vector<Box2> zones;
    std::vector<Point> points;
    std::vector<Triangle> triangles;
};

[[nodiscard]] Surface triangulate_ground(const Scene& scene, const Wetness& wetness);

}  // namespace sunfield::gltf
