#pragma once

#include <optional>
#include <vector>

namespace sunfield {

/// A place in plan. In degrees, x is the longitude and y the latitude.
struct Coordinate {
    double x = 0;
    double y = 0;
};

/// A point, or an area of one or more polygons.
struct PlanGeometry {
    /// The rings of each polygon: its outline, and then any holes. A ring may run either way round, and need
    /// not repeat its first point.
    std::vector<std::vector<std::vector<Coordinate>>> polygons{};
    std::optional<Coordinate> point{};
};

}  // namespace sunfield
