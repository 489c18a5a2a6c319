#pragma once

#include "study/sensors/sensor_grid.h"

namespace sunfield {

/// One square of a city that is studied a district at a time. Its sensors are those on its own ground, and
/// those on the buildings whose centroids it holds, so every sensor and every building has one district.
struct District {
    const Region* city = nullptr;  ///< The grid of the whole study.
    glm::dvec2 middle{0};          ///< The place whose solar time the whole study keeps.
    double expected_sensors = 0;   ///< An estimate of the number of sensors in the whole study.
    /// If this is set, the ground is measured only within this distance of a building.
    std::optional<double> ground_margin_m{};

    glm::ivec2 first{0};  ///< The south-western cell.
    glm::ivec2 end{0};    ///< The cell just beyond the north-eastern one.

    [[nodiscard]] Box2 box() const {
        return {city->corner + glm::dvec2(first) * city->cell_m,
                city->corner + glm::dvec2(end) * city->cell_m};
    }

    [[nodiscard]] bool owns(const Building& building) const {
        if (building.footprint.empty() || bounds(building.footprint).overlap(city->box()).empty()) {
            return false;
        }
        const glm::ivec2 cell = city->cell_at(centroid(building.footprint));
        return glm::all(glm::greaterThanEqual(cell, first)) && glm::all(glm::lessThan(cell, end));
    }
};

}  // namespace sunfield
