#include "import/osm_extract.h"

#include <fmt/format.h>

#include "core/text.h"
#include "import/samples.h"

namespace sunfield::test {

int OsmExtract::Elements::add(const std::string& attributes, const std::string& members,
                              const std::string& tags) {
    xml += fmt::format("<{} id='{}' {}>{}", type, ++count, attributes, members);
    for (const std::string_view tag : split(tags, ",")) {
        if (!tag.empty()) {
            xml += fmt::format("<tag k='{}' v='{}'/>", split(tag, "=").at(0), split(tag, "=").at(1));
        }
    }
    xml += fmt::format("</{}>\n", type);
    return count;
}

int OsmExtract::node(glm::dvec2 place, const std::string& tags, const std::string& marks) {
    // These come from the radii of curvature of WGS 84 at Stockholm's latitude.
    constexpr glm::dvec2 degrees_per_metre(1.75672e-5, 0.89766e-5);
    const glm::dvec2 degrees = glm::dvec2(stockholm.lon, stockholm.lat) + place * degrees_per_metre;
    return nodes_.add(fmt::format("lon='{:.7f}' lat='{:.7f}' {}", degrees.x, degrees.y, marks), "", tags);
}

int OsmExtract::line(const std::vector<glm::dvec2>& points, const std::string& tags) {
    std::string members;
    for (const glm::dvec2 point : points) {
        members += fmt::format("<nd ref='{}'/>", node(point));
    }
    return ways_.add("", members, tags);
}

int OsmExtract::area(const Ring& ring, const std::string& tags, const std::string& marks) {
    const int first = nodes_.count + 1;
    std::string members;
    for (const glm::dvec2 point : ring) {
        members += fmt::format("<nd ref='{}'/>", node(point));
    }
    return ways_.add(marks, members + fmt::format("<nd ref='{}'/>", first), tags);
}

int OsmExtract::multipolygon(const std::vector<int>& outers, const std::vector<int>& inners,
                             const std::string& tags, const std::string& marks) {
    std::string members;
    for (const auto& [role, ways] : {std::pair("outer", outers), std::pair("inner", inners)}) {
        for (const int way : ways) {
            members += fmt::format("<member type='way' ref='{}' role='{}'/>", way, role);
        }
    }
    return relations_.add(marks, members, "type=multipolygon," + tags);
}

std::string OsmExtract::text() const {
    return "<?xml version='1.0'?>\n<osm version='0.6'>\n" + nodes_.xml + ways_.xml + relations_.xml +
           "</osm>\n";
}

}  // namespace sunfield::test
