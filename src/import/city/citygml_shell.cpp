#include "import/city/citygml_shell.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <stdexcept>

#include "core/text.h"
#include "import/city/city_pieces.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

using Points = std::vector<glm::dvec3>;

/// These properties hold what is inside a building, or what repeats its outside.
constexpr std::string_view inner_properties =
    "interiorRoom buildingRoom interiorBuildingInstallation buildingFurniture interiorFurniture "
    "buildingSubdivision address";

bool is_part(const XmlElement& property) {
    return property.name == "consistsOfBuildingPart" || property.name == "buildingPart";
}

bool is_installation(const XmlElement& property) {
    return is_among(property.name, "outerBuildingInstallation buildingInstallation") &&
           property.text_of("relationToConstruction") != "inside";
}

/// Returns the level of detail of a property such as lod2Solid, if it holds surfaces.
std::optional<int> level_of(std::string_view name) {
    const bool has_surfaces = name.size() > 4 && name.starts_with("lod") &&
                              is_among(name.substr(4), "Solid MultiSurface Geometry FootPrint RoofEdge");
    return has_surfaces ? std::optional(name[3] - '0') : std::nullopt;
}

void add_numbers(std::string_view text, std::vector<double>& numbers) {
    constexpr std::string_view between = " \t\r\n,+";
    for (std::size_t at = text.find_first_not_of(between); at != std::string_view::npos;
         at = text.find_first_not_of(between, at)) {
        const auto [end, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
        if (error != std::errc() || !std::isfinite(numbers.back())) {
            throw std::invalid_argument(std::string(text.substr(at, 20)));
        }
        at = end - text.data();
    }
}

/// Returns the points of a LinearRing, without the last, which repeats the first.
Points points_of(const XmlElement& ring) {
    std::vector<double> numbers;
    std::string_view dimension;
    for (const XmlElement& list : ring.children) {
        if (is_among(list.name, "posList pos coordinates")) {
            add_numbers(list.text, numbers);
            dimension = list.attribute("srsDimension");
        }
    }
    const std::size_t width = dimension == "2" ? 2 : 3;
    if (numbers.size() % width != 0) {
        throw std::invalid_argument(std::to_string(numbers.size()) + " numbers in a ring");
    }
    Points points;
    for (std::size_t i = 0; i < numbers.size(); i += width) {
        points.emplace_back(numbers[i], numbers[i + 1], width == 3 ? numbers[i + 2] : 0);
    }
    points.resize(points.size() - (points.size() > 1 && points.front() == points.back() ? 1 : 0));
    return points;
}

class BuildingReader {
public:
    explicit BuildingReader(const XmlElement& building) { index(building); }

    GmlBuilding read(const XmlElement& building) {
        const CityPiece own = piece_of(building);
        std::vector<CityPiece> parts;
        Shell installations;
        add_members(building, parts, installations);
        return {join_pieces(own, parts, std::move(installations)), std::move(footprint_)};
    }

private:
    /// A property that holds geometry, with the type of the surface that it belongs to, if there is one.
    struct Source {
        const XmlElement* property;
        int level;
        std::string_view surface;
    };

    void index(const XmlElement& element) {
        if (const std::string_view id = element.attribute("id"); !id.empty()) {
            by_id_.emplace(id, &element);
        }
        std::ranges::for_each(element.children, [&](const XmlElement& child) { index(child); });
    }

    void add_members(const XmlElement& object, std::vector<CityPiece>& parts, Shell& installations) {
        for (const XmlElement& property : object.children) {
            if (is_part(property) && !property.children.empty()) {
                parts.push_back(piece_of(property.children.front()));
                add_members(property.children.front(), parts, installations);
            } else if (is_installation(property) && !property.children.empty()) {
                append(piece_of(property.children.front()).shell, installations);
            }
        }
    }

    static void find_sources(const XmlElement& element, std::string_view surface,
                             std::vector<Source>& sources) {
        for (const XmlElement& child : element.children) {
            if (const std::optional<int> level = level_of(child.name)) {
                sources.push_back({&child, *level, surface});
            } else if (!is_part(child) && !child.name.ends_with("uildingInstallation") &&
                       !is_among(child.name, inner_properties) &&
                       !is_among(child.name, "InteriorWallSurface CeilingSurface FloorSurface")) {
                const bool is_surface = child.name.ends_with("Surface") ||
                                        is_among(child.name, "Window Door BuildingConstructiveElement");
                find_sources(child, is_surface ? child.name : surface, sources);
            }
        }
    }

    CityPiece piece_of(const XmlElement& object) {
        std::vector<Source> sources;
        find_sources(object, "", sources);
        // Typed surfaces go first, so that a solid which only links to them adds nothing.
        std::ranges::stable_sort(sources, std::greater(), [](const Source& one) {
            return std::pair(one.level, !one.surface.empty());
        });
        CityPiece piece;
        for (const Source& source : sources) {
            if (!piece.shell.faces.empty() && source.level < piece.level) {
                break;
            }
            Shell shell;
            add_surfaces(*source.property, city_face(source.surface), false, 0, shell);
            if (source.level == 0) {
                add_footprint(shell);
                break;
            }
            piece.level = source.level;
            (source.surface.empty() ? append_unless_repeated : append)(shell, piece.shell);
        }
        return piece;
    }

    void add_footprint(const Shell& flat) {
        for (const Shell::Face& face : flat.faces) {
            Polygon& polygon = footprint_.emplace_back();
            for (const std::vector<std::uint32_t>& corners : face.rings) {
                Ring& ring = polygon.emplace_back(corners.size());
                std::ranges::transform(corners, ring.begin(),
                                       [&](std::uint32_t i) { return glm::dvec2(flat.points[i]); });
            }
        }
    }

    /// Adds the polygons at or below an element, and those that it links to. Each is added only once.
    void add_surfaces(const XmlElement& element, const Shell::Face& kind, bool is_reversed, int depth,
                      Shell& shell) {
        constexpr int deepest = 100;
        if (depth > deepest || (!element.attribute("id").empty() && !taken_.insert(&element).second)) {
            return;
        }
        is_reversed = is_reversed != (element.attribute("orientation") == "-");
        if (const std::string_view link = element.attribute("href"); !link.empty()) {
            if (const auto found = by_id_.find(link.substr(link.find('#') + 1)); found != by_id_.end()) {
                add_surfaces(*found->second, kind, is_reversed, depth + 1, shell);
            }
        }
        if (is_among(element.name, "Polygon PolygonPatch Triangle Rectangle")) {
            add_polygon(element, kind, is_reversed, shell);
            return;
        }
        for (const XmlElement& child : element.children) {
            add_surfaces(child, kind, is_reversed, depth + 1, shell);
        }
    }

    static void add_polygon(const XmlElement& polygon, Shell::Face face, bool is_reversed, Shell& shell) {
        for (const XmlElement* ring : polygon.find_all("LinearRing")) {
            Points points = points_of(*ring);
            if (points.size() < 3) {
                break;
            }
            if (is_reversed) {
                std::ranges::reverse(points);
            }
            face.rings.emplace_back();
            for (const glm::dvec3 point : points) {
                face.rings.back().push_back(shell.points.size());
                shell.points.push_back(point);
            }
        }
        if (!face.rings.empty()) {
            shell.faces.push_back(std::move(face));
        }
    }

    std::map<std::string_view, const XmlElement*> by_id_;
    std::set<const XmlElement*> taken_;
    Footprint footprint_;
};

}  // namespace

GmlBuilding read_gml_building(const XmlElement& building) {
    return BuildingReader(building).read(building);
}

}  // namespace sunfield
