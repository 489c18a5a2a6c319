#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"

namespace sunfield::test {

/// Writes OpenStreetMap XML from shapes in the metres of `samples.h`. Tags are written "key=value,key=value",
/// and `marks` are further attributes of the element, such as action='delete'. Each function returns the id.
class OsmExtract {
public:
    int node(glm::dvec2 place, const std::string& tags = "", const std::string& marks = "");
    int line(const std::vector<glm::dvec2>& points, const std::string& tags);
    int area(const Ring& ring, const std::string& tags, const std::string& marks = "");
    int multipolygon(const std::vector<int>& outers, const std::vector<int>& inners, const std::string& tags,
                     const std::string& marks = "");

    [[nodiscard]] std::string text() const;

private:
    /// The elements of one type. Each type counts its ids from 1, so an id alone names no element.
    struct Elements {
        std::string type;
        std::string xml{};
        int count = 0;

        int add(const std::string& attributes, const std::string& members, const std::string& tags);
    };

    Elements nodes_{"node"};
    Elements ways_{"way"};
    Elements relations_{"relation"};
};

}  // namespace sunfield::test
