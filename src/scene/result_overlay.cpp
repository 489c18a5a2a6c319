#include "scene/result_overlay.h"

#include <cmath>

namespace sunfield {

int side_of(glm::dvec3 normal) {
    const int axis = std::abs(normal.x) > std::abs(normal.y) ? 0 : 1;
    return 2 * axis + (normal[axis] < 0 ? 1 : 0);
}

std::optional<double> ResultOverlay::value_at(glm::dvec3 point, glm::dvec3 normal) const {
    std::optional<double> found;
    double nearest_m = 1.6 * values.cell_m + 0.3;
    const auto consider = [&](glm::dvec3 place, float value) {
        if (!std::isnan(value) && glm::distance(place, point) < nearest_m) {
            nearest_m = glm::distance(place, point);
            found = value;
        }
    };
    const bool is_wall = std::abs(normal.z) < least_roof_normal_z;
    for (int i = 0; i < 9 && !is_wall; ++i) {
        if (const glm::ivec2 cell = values.cell_at(point) + glm::ivec2(i % 3 - 1, i / 3 - 1);
            values.holds(cell)) {
            consider({values.centre_of(cell), heights[cell]}, values[cell]);
        }
    }
    for (const WallCell& wall : walls) {
        if (!is_wall && wall.side == plan_side) {
            consider({values.centre_of(wall.cell), wall.depth_m}, wall.value);
        } else if (is_wall && wall.side == side_of(normal)) {
            const glm::dvec2 across = (glm::dvec2(wall.cell) + 0.5) * values.cell_m;
            consider({values.corner + (wall.side < 2 ? glm::dvec2(wall.depth_m, across.x)
                                                     : glm::dvec2(across.x, wall.depth_m)),
                      across.y},
                     wall.value);
        }
    }
    return found;
}

}  // namespace sunfield
