#pragma once

#include "scene/scene.h"

namespace sunfield {

/// Occlusion culling against the horizon that nearby walls form around the eye. Whatever lies behind those
/// walls and below that horizon is hidden, which from a street is most of a city.
class HorizonCuller {
public:
    /// Walls within this distance are occluders, and only boxes beyond it can be hidden.
    static constexpr double reach_m = 250;

    explicit HorizonCuller(glm::dvec3 eye) : eye_(eye) {}

    /// Raises the horizon by the tile's walls that stand on the ground and rise above the eye.
    void add(const Tile& tile);

    [[nodiscard]] bool hides(const Box3& box) const;

private:
    static constexpr int sectors = 2048;

    /// Returns the range of sectors between two directions from the eye, taking the shorter way round.
    [[nodiscard]] static glm::dvec2 span_of(glm::dvec2 a, glm::dvec2 b);

    glm::dvec3 eye_;
    /// For each sector, a slope (rise over distance) that walls reach across its whole width.
    std::vector<float> slopes_ = std::vector<float>(sectors);
};

}  // namespace sunfield
