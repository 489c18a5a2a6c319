#pragma once

#include "site/terrain.h"

namespace sunfield {

struct ElevationRange {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void add(double elevation) {
        low = std::min(low, elevation);
        high = std::max(high, elevation);
    }
};

/// Of `Terrain::elevation`, along a polygon's walls and inside them. The terrain must have levels.
[[nodiscard]] ElevationRange ground_under(const Polygon& polygon, const Terrain& terrain);

/// The centres of the grid's cells that lie inside a polygon; of every few, if it covers very many.
[[nodiscard]] std::vector<glm::dvec2> centres_inside(const Polygon& polygon, const Grid<float>& grid);

}  // namespace sunfield
