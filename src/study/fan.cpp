#include "study/fan.h"

#include <algorithm>
#include <cmath>

#include "study/clusters.h"

namespace sunfield {
namespace {

/// In radians, roughly.
constexpr double widest_sheaf = 0.3;

}  // namespace

Fan::Fan(std::vector<Ray> all) : rays(std::move(all)) {
    Box3 ways;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const glm::vec3 way = rays[i].way;
        ways.add(glm::dvec3(way));
        if (sheaves.empty() || sheaves.back().count == Sheaf::most ||
            glm::length(ways.size()) > widest_sheaf) {
            sheaves.emplace_back().first = i;
            ways = {way, way};
        }
        Sheaf& sheaf = sheaves.back();
        for (int axis = 0; axis < 3; ++axis) {
            std::fill(sheaf.ways.at(axis).begin() + sheaf.count, sheaf.ways.at(axis).end(), way[axis]);
            std::fill(sheaf.inverses.at(axis).begin() + sheaf.count, sheaf.inverses.at(axis).end(),
                      1 / std::copysign(std::max(std::abs(way[axis]), 1e-12F), way[axis]));
        }
        ++sheaf.count;
    }
}

const std::vector<glm::vec3>& sky_ways() {
    static const std::vector<glm::vec3> ways = [] {
        constexpr int count = 2304;
        std::vector<glm::vec3> spiral(count);
        for (int i = 0; i < count; ++i) {
            spiral[i] = direction(137.50776405 * i, glm::degrees(std::asin((i + 0.5) / count)));
        }
        static_cast<void>(cluster(
            std::span(spiral), [](glm::vec3 way) { return way; }, Sheaf::most, 10));
        return spiral;
    }();
    return ways;
}

}  // namespace sunfield
