#pragma once

#include <optional>

#include "site/attributes.h"
#include "site/weather.h"

namespace sunfield {

/// A park, a garden or a square.
struct OpenSpace {
    std::string name;
    Footprint area;
    std::size_t row = 0;
};

/// A sensor of the user's.
struct SensorPoint {
    glm::dvec2 place{0};
    std::optional<double> height_m;  ///< Above the ground.
    glm::dvec3 normal{0, 0, 1};
    std::size_t row = 0;
};

/// What only studies use.
struct StudyInputs {
    Footprint boundary;
    Footprint area;  ///< Of interest.
    std::vector<OpenSpace> spaces;
    AttributeTable space_attributes;
    std::vector<SensorPoint> points;
    AttributeTable point_attributes;
    std::vector<std::string> point_columns;  ///< In the file's order, with those that are empty.
    std::optional<Weather> weather;
    std::string crs;  ///< Of the first buildings, as WKT. Empty for longitude and latitude.
};

}  // namespace sunfield
