#pragma once

#include <optional>
#include <vector>

namespace sunfield {

/// A place in plan. In degrees, x is the longitude and y the latitude.
struct Coordinate {
    double x = 0;
    double y = 0;
};

/// A point, a line, or an area of one or more polygons.
struct PlanGeometry {
    /// The rings of each polygon: its outline, and then any holes. A ring may run either way round, and need
    /// not repeat its first point.
    std::vector<std::vector<std::vector<Coordinate>>> polygons{};
    std::optional<Coordinate> point{};
    std::vector<Coordinate> line{};  ///< The centre line of a road or a stream, if there are no polygons.
};

}  // namespace sunfield
