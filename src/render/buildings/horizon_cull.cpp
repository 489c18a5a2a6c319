#include "render/buildings/horizon_cull.h"

#include <algorithm>
#include <numbers>

namespace sunfield {

glm::dvec2 HorizonCuller::span_of(glm::dvec2 a, glm::dvec2 b) {
    constexpr double per_radian = sectors / (2 * std::numbers::pi);
    const double from = sectors + per_radian * std::atan2(a.y, a.x);
    const double to = from + per_radian * std::atan2(cross(a, b), glm::dot(a, b));
    return {std::min(from, to), std::max(from, to)};
}

void HorizonCuller::add(const Tile& tile) {
    if (tile.is_shells || tile.bounds.max.z <= eye_.z || plan(tile.bounds).distance(eye_) > reach_m) {
        return;
    }
    // Only the upper triangle of each wall is used. Its vertices are the two top corners, then a bottom
    // corner at the very foot of the building.
    for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
        const glm::dvec3 a = tile.position(i) - eye_;
        const glm::dvec3 b = tile.position(i + 1) - eye_;
        const BuildingVertex& foot = tile.vertices[tile.indices[i + 2]];
        const double rise_m = std::min(a.z, b.z);
        const double range_m = std::max(glm::length(glm::dvec2(a)), glm::length(glm::dvec2(b)));
        if (rise_m <= 0 || range_m > reach_m || foot.face.y == 0 || foot.normal_rise >> 24U != 0 ||
            tile.origin.z + foot.position.z > eye_.z || cross(glm::dvec2(a), glm::dvec2(b)) <= 0) {
            continue;
        }
        const glm::dvec2 span = span_of(a, b);
        for (auto sector = static_cast<int>(std::ceil(span.x)); sector + 1 <= span.y; ++sector) {
            float& slope = slopes_[sector % sectors];
            slope = std::max(slope, static_cast<float>(rise_m / range_m));
        }
    }
}

bool HorizonCuller::hides(const Box3& box) const {
    const double range_m = plan(box).distance(eye_);
    if (range_m <= reach_m) {
        return false;
    }
    const double slope = std::max((box.max.z - eye_.z) / range_m, 0.0);
    Box<glm::dvec1> seen;
    for (const glm::dvec3 corner : corners(box)) {
        const glm::dvec2 span = span_of(box.centre() - eye_, corner - eye_);
        seen.add({glm::dvec1(span.x), glm::dvec1(span.y)});
    }
    for (auto sector = static_cast<int>(seen.min.x); sector <= seen.max.x; ++sector) {
        if (slopes_[sector % sectors] <= slope) {
            return false;
        }
    }
    return true;
}

}  // namespace sunfield
