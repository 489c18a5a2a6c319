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

/// Returns the range of `Terrain::elevation` along a polygon's edges and inside them. The terrain must have
/// levels.
[[nodiscard]] ElevationRange ground_under(const Polygon& polygon, const Terrain& terrain);

/// Returns the centres of the grid's cells that lie inside a polygon. For a very large polygon it takes only
/// every few rows and columns.
[[nodiscard]] std::vector<glm::dvec2> centres_inside(const Polygon& polygon, const Grid<float>& grid);

}  // namespace sunfield
