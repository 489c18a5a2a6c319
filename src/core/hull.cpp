#include "core/hull.h"

#include <algorithm>

namespace sunfield {

// The algorithm is Andrew's monotone chain.
Ring convex_hull(std::vector<glm::dvec2> points) {
    std::ranges::sort(points, {}, [](glm::dvec2 point) { return std::pair(point.x, point.y); });
    Ring hull;
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t start = hull.size();
        for (const glm::dvec2 point : points) {
            while (hull.size() >= start + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

TurnedBox box_along(const Ring& ring, glm::dvec2 along) {
    TurnedBox box{.along = along};
    Box2 extent;
    for (const glm::dvec2 point : ring) {
        extent.add(glm::dvec2(glm::dot(point, along), glm::dot(point, box.across())));
    }
    box.centre = along * extent.centre().x + box.across() * extent.centre().y;
    box.half = extent.size() / 2.0;
    return box;
}

TurnedBox tightest_box(const Ring& ring) {
    const Ring hull = convex_hull(ring);
    TurnedBox best = box_along(hull, {1, 0});
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const TurnedBox box = box_along(hull, glm::normalize(hull[(i + 1) % hull.size()] - hull[i]));
        best = box.half.x * box.half.y < best.half.x * best.half.y ? box : best;
    }
    return best.half.x < best.half.y ? box_along(hull, best.across()) : best;
}

}  // namespace sunfield
