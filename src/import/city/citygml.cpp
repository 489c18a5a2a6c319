#include "import/city/citygml.h"

#include <algorithm>
#include <stdexcept>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "import/city/city_pieces.h"
#include "import/city/citygml_shell.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"

// GDAL's GML driver gives a building one geometry, with no types of surface, and libcitygml reads no
// CityGML 3.

namespace sunfield {
namespace {

std::vector<std::string> citygml_members(const std::filesystem::path& path) {
    std::vector<std::string> members = members_of(path);
    const bool is_alone = members.size() == 1;
    std::erase_if(members, [&](const std::string& member) {
        const bool may_be = is_alone || is_among(ending_of(member), ".gml .xml .citygml");
        std::string start = may_be ? read_bytes(member, 1U << 14U) : "";
        std::erase(start, '\0');
        const bool is_model = start.find("CityModel") != std::string::npos ||
                              start.find("FeatureCollection") != std::string::npos;
        return start.find('<') > 64 || !is_model || start.find("/citygml/") == std::string::npos;
    });
    return members;
}

std::string_view first_crs_name(const XmlElement& element) {
    std::string_view name = element.attribute("srsName");
    for (auto child = element.children.begin(); name.empty() && child != element.children.end(); ++child) {
        name = first_crs_name(*child);
    }
    return name;
}

class CityGmlReader {
public:
    CityGmlReader(FeatureCollector& collector, const OnCrs& on_crs)
        : collector_(collector), on_crs_(on_crs) {}

    void read(const XmlElement& member) {
        const std::vector<const XmlElement*> buildings = member.find_all("Building");
        const bool is_object = member.name.ends_with("ember") && !member.children.empty();
        if (!is_object || !buildings.empty()) {
            take_crs(std::string(first_crs_name(member)));
        } else {
            others_.add(++number_, in_quotes(member.children.front().name));
        }
        for (const XmlElement* building : buildings) {
            ++number_;
            add_building(*building);
        }
    }

    void finish() {
        collector_.set().skip(shapeless_, "no surfaces and no footprint");
        collector_.set().warn(others_, "that are no buildings, and are not drawn");
    }

private:
    void take_crs(const std::string& name) {
        const std::string known = short_crs_name(name);
        if (known.empty() || known == crs_) {
            return;
        }
        FeatureSet& set = collector_.set();
        if (crs_.empty()) {
            // GML follows the authority's order of axes, except under these older spellings of a name.
            const bool is_old = name.starts_with("EPSG:") || name.find("epsg.xml") != std::string::npos;
            set.axis_order = is_old ? AxisOrder::likely_east_first : AxisOrder::likely_official;
            on_crs_(crs_ = known);
        } else if (split(known, "+").front() != split(crs_, "+").front()) {
            refuse("{}: it has buildings in {} and in {}. Export them in one coordinate system.", set.file,
                   in_quotes(crs_), in_quotes(known));
        }
    }

    void add_building(const XmlElement& element) {
        GmlBuilding building;
        try {
            building = read_gml_building(element);
        } catch (const std::invalid_argument& found) {
            refuse("{}: the building {} has {} where its coordinates belong. Export the file again.",
                   collector_.set().file, in_quotes(element.attribute("id")), in_quotes(found.what()));
        } catch (const std::length_error&) {
            refuse("{}: a building may have {} faces at most. Export it at a lower level of detail.",
                   collector_.set().file, grouped(most_faces_in_a_building));
        }
        if (building.shell.faces.empty() && building.footprint.empty()) {
            shapeless_.add(number_, in_quotes(element.attribute("id")));
            return;
        }
        add_attribute("id", element.attribute("id"));
        std::ranges::for_each(element.children, [&](const XmlElement& property) { add_property(property); });
        if (building.shell.faces.empty()) {
            collector_.end_row(number_, std::move(building.footprint));
        } else {
            collector_.end_row_with_shell(number_, std::move(building.shell));
        }
    }

    /// Adds a value, unless the building has one of that name. PLATEAU writes -9999 or 9999 for "unknown".
    void add_attribute(std::string_view name, std::string_view value) {
        if (collector_.attribute(name).empty() && std::abs(parse_number(trim(value)).value_or(0)) != 9999) {
            collector_.attributes().add(name, trim(value));
        }
    }

    void add_property(const XmlElement& property) {
        const std::string_view own_name = property.attribute("name");
        if (property.children.empty()) {
            add_attribute(property.name, property.text);
        } else if (property.name == "address") {
            add_attribute("address", fmt::format("{} {}", property.text_of("ThoroughfareName"),
                                                 property.text_of("ThoroughfareNumber")));
        } else if (property.name == "height") {
            add_attribute("measuredHeight", property.text_of("value"));
        } else if (property.name.ends_with("Attribute") && property.children.back().name == "value") {
            add_attribute(own_name.empty() ? property.text_of("name") : own_name, property.text_of("value"));
        } else if (property.name.find("Attribute") != std::string::npos) {
            // Generic attributes come in sets and wrappers, and those of PLATEAU in groups.
            std::ranges::for_each(property.children, [&](const XmlElement& inner) { add_property(inner); });
        }
    }

    FeatureCollector& collector_;
    const OnCrs& on_crs_;
    std::string crs_;
    Tally shapeless_;
    Tally others_;
    std::int64_t number_ = 0;
};

}  // namespace

bool is_citygml(const Input& input) {
    const GdalScope gdal;
    return !citygml_members(input.path).empty();
}

void read_citygml(const Input& input, FeatureCollector& collector, const OnCrs& on_crs) {
    collector.set().numbering = "object";
    collector.set_encoding_is_known(true);
    CityGmlReader reader(collector, on_crs);
    for (const std::string& path : citygml_members(input.path)) {
        std::optional<Utf8File> converted;
        read_xml_members(input.encoding.empty() ? path : converted.emplace(path, input).path(),
                         collector.set().file, "appearance appearanceMember",
                         [&](const XmlElement& member) { reader.read(member); });
    }
    reader.finish();
}

}  // namespace sunfield
