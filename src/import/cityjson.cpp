#include "import/cityjson.h"

#include <cpl_vsi.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "import/files.h"
#include "import/gdal.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;
using Surface = Shell::Surface;

constexpr std::size_t largest_file = std::size_t{1} << 30U;
constexpr int deepest_nesting = 64;

/// At most `most` bytes, from the start.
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

const Json& member(const Json& object, const char* name) {
    static const Json nothing;
    return object.is_object() && object.contains(name) ? object.at(name) : nothing;
}

std::string text_of(const Json& value) {
    if (value.is_null()) {
        return {};
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

Surface surface_named(const std::string& type) {
    if (type == "WallSurface" || type == "ClosureSurface") {
        return Surface::wall;
    }
    if (type == "RoofSurface" || type == "OuterFloorSurface") {
        return Surface::roof;
    }
    if (type == "Window" || type == "Door") {
        return Surface::painted;
    }
    return type == "GroundSurface" ? Surface::ground : Surface::unknown;
}

/// How many arrays lie around a geometry's surfaces; 0 if it has none.
int nesting_of(const Json& geometry) {
    const std::string type = text_of(member(geometry, "type"));
    if (type == "MultiSolid" || type == "CompositeSolid") {
        return 3;
    }
    if (type == "Solid") {
        return 2;
    }
    return type == "MultiSurface" || type == "CompositeSurface" ? 1 : 0;
}

/// Levels 0 and below are only footprints and roof outlines.
const Json* best_geometry(const Json& object) {
    const Json* best = nullptr;
    double best_level = 0.99;
    for (const Json& geometry : member(object, "geometry")) {
        const double level = parse_number(text_of(member(geometry, "lod"))).value_or(1);
        if (nesting_of(geometry) > 0 && level > best_level) {
            best = &geometry;
            best_level = level;
        }
    }
    return best;
}

/// Gathers one building's faces.
class ShellReader {
public:
    explicit ShellReader(const Json& city) : city_(city) {
        for (int axis = 0; axis < 3 && city.contains("transform"); ++axis) {
            scale_[axis] = city.at("transform").at("scale").at(axis);
            translate_[axis] = city.at("transform").at("translate").at(axis);
        }
    }

    Shell read(const std::string& id) {
        std::set<std::string> seen{id};
        for (std::vector<std::string> pending{id}; !pending.empty();) {
            const Json& object = member(city_.at("CityObjects"), pending.back().c_str());
            pending.pop_back();
            const std::string type = text_of(member(object, "type"));
            if (const Json* geometry = best_geometry(object);
                geometry != nullptr &&
                (type == "Building" || type == "BuildingPart" || type == "BuildingInstallation")) {
                const Json& semantics = member(*geometry, "semantics");
                add(geometry->at("boundaries"), member(semantics, "values"), member(semantics, "surfaces"),
                    nesting_of(*geometry));
            }
            for (const Json& child : member(object, "children")) {
                if (seen.insert(text_of(child)).second) {
                    pending.push_back(text_of(child));
                }
            }
        }
        return std::move(shell_);
    }

private:
    void add(const Json& boundaries, const Json& values, const Json& surfaces, int nesting) {
        if (nesting > 0) {
            for (std::size_t i = 0; i < boundaries.size(); ++i) {
                static const Json nothing;
                add(boundaries.at(i), values.is_array() && i < values.size() ? values.at(i) : nothing,
                    surfaces, nesting - 1);
            }
            return;
        }
        Shell::Face face{.rings = {}, .color{0x3a4650}, .roughness = 0.15F};
        if (values.is_number()) {
            face.surface = surface_named(text_of(member(surfaces.at(values.get<std::size_t>()), "type")));
        }
        for (const Json& ring : boundaries) {
            face.rings.emplace_back();
            for (const Json& vertex : ring) {
                face.rings.back().push_back(point(vertex));
            }
        }
        std::erase_if(face.rings, [](const auto& ring) { return ring.size() < 3; });
        if (!face.rings.empty()) {
            shell_.faces.push_back(std::move(face));
        }
    }

    std::uint32_t point(std::size_t vertex) {
        const auto [known, is_new] = points_.try_emplace(vertex, shell_.points.size());
        if (is_new) {
            const Json& axes = city_.at("vertices").at(vertex);
            shell_.points.push_back(translate_ + scale_ * glm::dvec3(axes.at(0).get<double>(),
                                                                     axes.at(1).get<double>(),
                                                                     axes.at(2).get<double>()));
        }
        return known->second;
    }

    const Json& city_;
    glm::dvec3 scale_{1};
    glm::dvec3 translate_{0};
    std::map<std::size_t, std::uint32_t> points_;
    Shell shell_;
};

Json parse(const std::string& path, const std::string& file) {
    const std::string text = read_text(path, largest_file);
    if (text.size() >= largest_file) {
        refuse("{}: a CityJSON file may be 1 GB at most. Cut out the part that you need.", file);
    }
    if (text.find("\"CityJSONFeature\"") != std::string::npos) {
        refuse("{}: this is a CityJSON text sequence. Join it into one CityJSON file first.", file);
    }
    // The parser takes any depth, but printing a value recurses. Its own callback would take quadratic time.
    int depth = 0;
    bool in_text = false;
    for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
        in_text = in_text != (text[i] == '"');
        depth += static_cast<int>(!in_text && (text[i] == '[' || text[i] == '{')) -
                 static_cast<int>(!in_text && (text[i] == ']' || text[i] == '}'));
        if (depth > deepest_nesting) {
            refuse("{}: its values are nested over {} deep, so it is no sound CityJSON.", file,
                   deepest_nesting);
        }
    }
    return Json::parse(text);
}

void add_buildings(const Json& city, FeatureSet& set, AttributeTable& attributes) {
    Tally shapeless;
    Tally others;
    std::int64_t number = 0;
    for (const auto& [id, object] : city.at("CityObjects").get_ref<const Json::object_t&>()) {
        const std::string type = text_of(member(object, "type"));
        ++number;
        if (type != "Building" && (type != "BuildingPart" || !member(object, "parents").empty())) {
            if (!type.starts_with("Building")) {
                others.add(number, in_quotes(type));
            }
            continue;
        }
        Feature feature{.building = {}, .number = number};
        feature.building.shell = std::make_shared<Shell>(ShellReader(city).read(id));
        Shell& shell = *feature.building.shell;
        if (shell.faces.empty()) {
            shapeless.add(number, in_quotes(id));
            continue;
        }
        shell.is_survey = true;
        feature.building.footprint = {{Ring(shell.points.begin(), shell.points.end())}};
        attributes.add("id", id);
        for (const auto& attribute : member(object, "attributes").items()) {
            attributes.add(attribute.key() == "id" ? "attributes:id" : attribute.key(),
                           text_of(attribute.value()));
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
        // Such as https://www.opengis.net/def/crs/EPSG/0/7415, or urn:ogc:def:crs:EPSG::7415 in older files.
        const std::string system = text_of(member(member(city, "metadata"), "referenceSystem"));
        return system.find("EPSG") == std::string::npos ? system
                                                        : "EPSG:" + std::string(split(system, "/:").back());
    } catch (const Json::exception& error) {
        refuse("{}: this CityJSON is damaged or incomplete. Download or export it again. {}", set.file,
               in_quotes(split(error.what(), "]").back()));
    }
}

}  // namespace sunfield
