#include "import/models/cityjson.h"

#include <cpl_vsi.h>
#include <nlohmann/json.hpp>
#include <ogr_srs_api.h>

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "import/models/cityjson_shell.h"
#include "import/models/json_values.h"
#include "import/raster/vertical_units.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

constexpr std::size_t largest_file = std::size_t{1} << 30U;

/// Reads a file from its start in blocks of 64 KiB, until it ends or at least `most` bytes have been read.
std::string read_text(const std::string& path, std::size_t most) {
    const Owned<VSILFILE*, VSIFCloseL> file(VSIFOpenL(path.c_str(), "rb"));
    std::string text;
    std::string block(1U << 16U, 0);
    while (file && text.size() < most) {
        const std::size_t count = VSIFReadL(block.data(), 1, block.size(), file.get());
        if (count == 0) {
            break;
        }
        text.append(block, 0, count);
    }
    return text;
}

Json parse(const std::string& path, const std::string& file) {
    const std::string text = read_text(path, largest_file);
    if (text.size() >= largest_file) {
        refuse("{}: a CityJSON file may be 1 GB at most. Cut out the part that you need.", file);
    }
    if (text.find("\"CityJSONFeature\"") != std::string::npos) {
        refuse("{}: this is a CityJSON text sequence. Join it into one CityJSON file first.", file);
    }
    return Json::parse(text);
}

/// Records the parents and children of city objects. A file may state a link at either end, and an extract
/// may lack one end.
class Families {
public:
    explicit Families(const Json& objects) : objects_(objects) {
        for (const auto& [id, object] : objects.get_ref<const Json::object_t&>()) {
            for (const Json& child : json_member(object, "children")) {
                link(id, json_text(child));
            }
            for (const Json& parent : json_member(object, "parents")) {
                link(json_text(parent), id);
            }
        }
    }

    [[nodiscard]] bool has_parent(const std::string& id) const { return adopted_.contains(id); }

    /// Returns the object, and then all its descendants.
    [[nodiscard]] std::vector<const Json*> family_of(const std::string& id) const {
        std::vector<const Json*> family;
        std::set<std::string> seen{id};
        for (std::vector<std::string> pending{id}; !pending.empty();) {
            family.push_back(&objects_.at(pending.back()));
            const auto [first, last] = children_.equal_range(pending.back());
            pending.pop_back();
            for (auto child = first; child != last; ++child) {
                if (seen.insert(child->second).second) {
                    pending.push_back(child->second);
                }
            }
        }
        return family;
    }

private:
    void link(const std::string& parent, const std::string& child) {
        if (parent != child && objects_.contains(parent) && objects_.contains(child) &&
            json_text(json_member(objects_.at(parent), "type")).starts_with("Building")) {
            children_.emplace(parent, child);
            adopted_.insert(child);
        }
    }

    const Json& objects_;
    std::multimap<std::string, std::string> children_;
    std::set<std::string> adopted_;
};

/// Shortens a name such as https://www.opengis.net/def/crs/EPSG/0/7415, or urn:ogc:def:crs:EPSG::7415 in
/// older files, to EPSG:7415. A compound name that lists two systems takes the form EPSG:25832+5783.
std::string short_crs_name(const std::string& system) {
    std::vector<std::string> codes;
    for (const std::string_view part : split(system, ",&")) {
        if (part.find("EPSG") != std::string_view::npos) {
            codes.emplace_back(split(part, "/:").back());
        }
    }
    const bool is_short = system.starts_with("EPSG:") && system.find("+EPSG:") != std::string::npos;
    return codes.empty() || is_short ? system : "EPSG:" + join(codes, "+");
}

void add_buildings(const Json& city, FeatureSet& set, AttributeTable& attributes) {
    const Families families(city.at("CityObjects"));
    Tally shapeless;
    Tally others;
    std::int64_t number = 0;
    for (const auto& [id, object] : city.at("CityObjects").get_ref<const Json::object_t&>()) {
        const std::string type = json_text(json_member(object, "type"));
        ++number;
        if ((type != "Building" && type != "BuildingPart") || families.has_parent(id)) {
            if (!type.starts_with("Building")) {
                others.add(number, in_quotes(type));
            }
            continue;
        }
        Feature feature{.building = {}, .number = number};
        feature.building.shell = std::make_shared<Shell>(read_city_shell(city, families.family_of(id)));
        Shell& shell = *feature.building.shell;
        if (shell.faces.empty()) {
            shapeless.add(number, in_quotes(id));
            continue;
        }
        shell.is_survey = true;
        feature.building.footprint = {{Ring(shell.points.begin(), shell.points.end())}};
        attributes.add("id", id);
        for (const auto& attribute : json_member(object, "attributes").items()) {
            attributes.add(attribute.key() == "id" ? "attributes:id" : attribute.key(),
                           json_text(attribute.value()));
        }
        feature.building.row = attributes.commit_row();
        set.features.push_back(std::move(feature));
    }
    set.skip(shapeless, "no surfaces at level of detail 1 or above");
    set.warn(others, "that are no buildings, and are not drawn");
}

}  // namespace

std::optional<std::string> lone_cityjson(const std::filesystem::path& path) {
    const std::vector<std::string> paths = members_of(path);
    const std::string start = paths.size() == 1 ? read_text(paths.front(), 1) : "";
    const bool is_object = start.find('{') < 64;
    const bool is_city =
        start.find("\"CityJSON\"") != std::string::npos || start.find("\"CityObjects\"") != std::string::npos;
    return is_object && is_city && start.find("\"FeatureCollection\"") == std::string::npos
               ? std::optional(paths.front())
               : std::nullopt;
}

std::string read_cityjson(const std::string& path, FeatureSet& set, AttributeTable& attributes) {
    set.is_shells = true;
    set.numbering = "object";
    try {
        const Json city = parse(path, set.file);
        add_buildings(city, set, attributes);
        return short_crs_name(json_text(json_member(json_member(city, "metadata"), "referenceSystem")));
    } catch (const std::range_error&) {
        refuse("{}: its values are nested over {} deep, so it is no sound CityJSON.", set.file,
               deepest_json_nesting);
    } catch (const std::length_error&) {
        refuse("{}: a building may have {} faces at most. Export it at a lower level of detail.", set.file,
               grouped(most_faces_in_a_building));
    } catch (const Json::exception& error) {
        refuse("{}: this CityJSON is damaged or incomplete. Download or export it again. {}", set.file,
               in_quotes(split(error.what(), "]").back()));
    }
}

void elevations_to_metres(FeatureSet& set, CrsHandle crs, const std::string& stated_unit) {
    const double plan_unit_m =
        crs != nullptr && OSRIsProjected(crs) != 0 ? OSRGetLinearUnits(crs, nullptr) : 1;
    const double unit_m =
        metres_per(stated_unit).value_or(vertical_axis(crs).value_or(VerticalAxis{plan_unit_m}).unit_m);
    for (const Feature& feature : set.features) {
        for (glm::dvec3& point : feature.building.shell->points) {
            point.z *= unit_m;
        }
    }
}

}  // namespace sunfield
