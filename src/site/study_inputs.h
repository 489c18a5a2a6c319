#pragma once

#include <map>
#include <optional>
#include <set>

#include "site/attributes.h"
#include "site/growth_inputs.h"
#include "site/inflow_table.h"
#include "site/weather.h"

namespace sunfield {

/// An outdoor area to be studied, such as a park, a garden or a square.
struct OpenSpace {
    std::string name;
    Footprint area;
    std::size_t row = 0;
    bool is_proposed = false;  ///< Whether it is a courtyard of the proposal, and so has no past.
};

/// A stretch of a street that has a name, for labelling plans.
struct Street {
    std::string name;
    std::vector<glm::dvec2> line;
};

/// A sensor that the user has placed.
struct SensorPoint {
    glm::dvec2 place{0};
    std::optional<double> height_m;  ///< The height above the ground, if it is stated.
    glm::dvec3 normal{0, 0, 1};
    std::size_t row = 0;
    std::optional<double> level_m{};  ///< The elevation on the terrain's datum, which replaces the height.
};

/// The words with which a building's data, or an edit, names what it is made of. Either may be empty.
struct StatedMaterials {
    std::string walls;
    std::string roof;
};

/// The inputs of a site that only studies use.
struct StudyInputs {
    Footprint boundary;
    Footprint area;  ///< The area of interest.
    std::vector<OpenSpace> spaces;
    AttributeTable space_attributes;
    std::vector<Street> streets;
    /// The addresses that the map has as points, by the main feature of the building that they lie in.
    std::map<std::size_t, std::string> addresses;
    std::vector<SensorPoint> points;
    AttributeTable point_attributes;
    /// The columns of the points, in the file's order and including empty ones.
    std::vector<std::string> point_columns;
    std::optional<Weather> weather;
    std::optional<WeatherTable> weather_table;  ///< Only a study of heat can use this in place of `weather`.
    std::map<std::size_t, StatedMaterials> materials;  ///< By the building's row of attributes.
    std::set<std::string> edited_materials;  ///< The words among those that a site file's edits gave.
    InflowTable inflow;
    GrowthInputs growth;
    /// The CRS of the first input of buildings as WKT, or empty for longitude and latitude.
    std::string crs;
};

}  // namespace sunfield
