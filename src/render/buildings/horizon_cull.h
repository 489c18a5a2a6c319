#pragma once

#include "scene/scene.h"

namespace sunfield {

/// How high the walls near an eye rise in each direction. What lies behind them and lower cannot be seen,
/// which from a street is most of a city.
class HorizonCuller {
public:
    /// Walls count up to this far away, and hide only what is further.
    static constexpr double reach_m = 250;

    explicit HorizonCuller(glm::dvec3 eye) : eye_(eye) {}

    /// Takes the walls that stand on the ground and rise above the eye.
    void add(const Tile& tile);

    [[nodiscard]] bool hides(const Box3& box) const;

private:
    static constexpr int sectors = 2048;

    /// The sectors between the directions of two places, the short way round.
    [[nodiscard]] static glm::dvec2 span_of(glm::dvec2 a, glm::dvec2 b);

    glm::dvec3 eye_;
    std::vector<float> slopes_ = std::vector<float>(sectors);  ///< Rise over range, in all of each sector.
};

}  // namespace sunfield
