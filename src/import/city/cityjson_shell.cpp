#include "import/city/cityjson_shell.h"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/text.h"
#include "import/city/city_pieces.h"
#include "import/models/json_values.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

/// Returns how many levels of arrays enclose a geometry's surfaces, or 0 if it has no surfaces.
int nesting_of(const Json& geometry) {
    const std::string type = json_text(json_member(geometry, "type"));
    if (type == "MultiSolid" || type == "CompositeSolid") {
        return 3;
    }
    if (type == "Solid") {
        return 2;
    }
    return type == "MultiSurface" || type == "CompositeSurface" ? 1 : 0;
}

glm::dvec3 vector_of(const Json& axes) {
    return {axes.at(0).get<double>(), axes.at(1).get<double>(), axes.at(2).get<double>()};
}

bool is_instance(const Json& geometry) {
    return json_member(geometry, "type") == "GeometryInstance";
}

/// Returns the template that an instance repeats, or else the geometry itself.
const Json* surfaces_of(const Json& city, const Json& geometry) {
    return is_instance(geometry)
               ? &city.at("geometry-templates").at("templates").at(geometry.at("template").get<std::size_t>())
               : &geometry;
}

/// Reads the faces of one geometry, in the file's coordinates.
class GeometryReader {
public:
    GeometryReader(const Json& city, const Json& geometry) : vertices_(&city.at("vertices")) {
        if (city.contains("transform")) {
            const glm::dvec3 scale = vector_of(city.at("transform").at("scale"));
            for (int axis = 0; axis < 3; ++axis) {
                transform_[axis][axis] = scale[axis];
            }
            transform_[3] = {vector_of(city.at("transform").at("translate")), 1};
        }
        if (is_instance(geometry)) {
            // A template's vertices go through the instance's matrix, which is listed row by row, and then
            // count from its reference point. The file's own transform does not apply to them.
            const glm::dvec3 reference = place_of(geometry.at("boundaries").at(0));
            for (int i = 0; i < 16; ++i) {
                transform_[i % 4][i / 4] = geometry.at("transformationMatrix").at(i);
            }
            transform_[3] += glm::dvec4(reference, 0);
            vertices_ = &city.at("geometry-templates").at("vertices-templates");
            is_mirrored_ = glm::determinant(glm::dmat3(transform_)) < 0;
        }
        const Json& source = *surfaces_of(city, geometry);
        const Json& semantics = json_member(source, "semantics");
        add(source.at("boundaries"), json_member(semantics, "values"), json_member(semantics, "surfaces"),
            nesting_of(source));
    }

    Shell shell;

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
        Shell::Face face = city_face(
            values.is_number() ? json_text(json_member(surfaces.at(values.get<std::size_t>()), "type")) : "");
        for (const Json& ring : boundaries) {
            face.rings.emplace_back();
            for (const Json& vertex : ring) {
                face.rings.back().push_back(point(vertex));
            }
            if (is_mirrored_) {
                std::ranges::reverse(face.rings.back());
            }
        }
        std::erase_if(face.rings, [](const auto& ring) { return ring.size() < 3; });
        if (!face.rings.empty()) {
            shell.faces.push_back(std::move(face));
        }
    }

    [[nodiscard]] glm::dvec3 place_of(std::size_t vertex) const {
        return transform_ * glm::dvec4(vector_of(vertices_->at(vertex)), 1);
    }

    std::uint32_t point(std::size_t vertex) {
        const auto [known, is_new] = points_.try_emplace(vertex, shell.points.size());
        if (is_new) {
            shell.points.push_back(place_of(vertex));
        }
        return known->second;
    }

    const Json* vertices_;
    glm::dmat4 transform_{1};
    bool is_mirrored_ = false;
    std::map<std::size_t, std::uint32_t> points_;
};

CityPiece piece_of(const Json& city, const Json& object) {
    const auto level_of = [&](const Json& geometry) {
        const Json& source = *surfaces_of(city, geometry);
        return nesting_of(source) == 0 ? 0 : parse_number(json_text(json_member(source, "lod"))).value_or(1);
    };
    CityPiece piece;
    for (const Json& geometry : json_member(object, "geometry")) {
        piece.level = std::max(piece.level, level_of(geometry));
    }
    // Several geometries of one level may be separate pieces, or one shape as a solid and as its surfaces.
    for (const Json& geometry : json_member(object, "geometry")) {
        if (level_of(geometry) == piece.level) {
            (is_instance(geometry) ? append : append_unless_repeated)(GeometryReader(city, geometry).shell,
                                                                      piece.shell);
        }
    }
    return piece;
}

}  // namespace

Shell read_city_shell(const Json& city, std::span<const Json* const> objects) {
    std::vector<CityPiece> parts;
    Shell installations;
    for (const Json* object : objects.subspan(1)) {
        const Json& type = json_member(*object, "type");
        if (type == "BuildingInstallation") {
            append(piece_of(city, *object).shell, installations);
        } else if (type == "BuildingPart" || type == "Building") {
            parts.push_back(piece_of(city, *object));
        }
    }
    return join_pieces(piece_of(city, *objects.front()), parts, installations);
}

}  // namespace sunfield
