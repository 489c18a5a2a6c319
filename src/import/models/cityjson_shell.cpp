#include "import/models/cityjson_shell.h"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

#include "core/text.h"
#include "import/models/json_values.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;
using Surface = Shell::Surface;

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
        Shell::Face face{.rings = {}, .color{0x3a4650}, .roughness = 0.15F};
        if (values.is_number()) {
            face.surface =
                surface_named(json_text(json_member(surfaces.at(values.get<std::size_t>()), "type")));
        }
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

void append(const Shell& piece, Shell& whole) {
    if (whole.faces.size() + piece.faces.size() > most_faces_in_a_building) {
        throw std::length_error("too many faces");
    }
    const auto first = static_cast<std::uint32_t>(whole.points.size());
    whole.points.insert(whole.points.end(), piece.points.begin(), piece.points.end());
    for (const Shell::Face& face : piece.faces) {
        for (std::vector<std::uint32_t>& ring : whole.faces.emplace_back(face).rings) {
            std::ranges::for_each(ring, [&](std::uint32_t& point) { point += first; });
        }
    }
}

Box3 box_of(const Shell& shell) {
    Box3 box;
    std::ranges::for_each(shell.points, [&](glm::dvec3 point) { box.add(point); });
    return box;
}

/// Tells which of a fixed lattice of points in the box lie under the shell.
std::vector<bool> plan_samples(const Shell& shell, const Box2& box) {
    constexpr int side = 16;
    std::vector<bool> covered(std::size_t{side} * side);
    for (const Shell::Face& face : shell.faces) {
        Footprint outline(1, Polygon(1));
        for (const std::uint32_t point : face.rings.front()) {
            outline[0][0].emplace_back(shell.points[point]);
        }
        for (int i = 0; i < side * side; ++i) {
            const glm::dvec2 fraction = (glm::dvec2(glm::ivec2(i % side, i / side)) + 0.5) / double{side};
            covered[i] = covered[i] || contains(outline, box.min + fraction * box.size());
        }
    }
    return covered;
}

/// Tells whether `other` already fills most of the plan of `shell`, and at least `height_fraction` of its
/// height.
bool is_repeated(const Shell& shell, const Shell& other, double height_fraction) {
    const Box3 box = box_of(shell);
    const Box3 common = box.overlap(box_of(other));
    if (common.empty() || common.size().z < height_fraction * box.size().z) {
        return false;
    }
    const std::vector<bool> own = plan_samples(shell, plan(box));
    const std::vector<bool> others = plan_samples(other, plan(box));
    std::ptrdiff_t shared = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
        shared += own[i] && others[i] ? 1 : 0;
    }
    return 5 * shared > 4 * std::ranges::count(own, true);
}

/// The heights of a block model and of a roof model differ by the roof, so they need agree only roughly.
constexpr double fraction_across_levels = 0.5;
constexpr double fraction_within_a_level = 0.9;

/// One city object at its best level of detail.
struct Piece {
    Shell shell;
    double level = 1;  ///< The level of detail. Levels below 1 are only footprints and roof outlines.
};

Piece piece_of(const Json& city, const Json& object) {
    const auto level_of = [&](const Json& geometry) {
        const Json& source = *surfaces_of(city, geometry);
        return nesting_of(source) == 0 ? 0 : parse_number(json_text(json_member(source, "lod"))).value_or(1);
    };
    Piece piece;
    for (const Json& geometry : json_member(object, "geometry")) {
        piece.level = std::max(piece.level, level_of(geometry));
    }
    // Several geometries of one level may be separate pieces, or one shape as a solid and as its surfaces.
    for (const Json& geometry : json_member(object, "geometry")) {
        if (level_of(geometry) == piece.level) {
            const Shell shell = GeometryReader(city, geometry).shell;
            if (is_instance(geometry) || !is_repeated(shell, piece.shell, fraction_within_a_level)) {
                append(shell, piece.shell);
            }
        }
    }
    return piece;
}

}  // namespace

Shell read_city_shell(const Json& city, std::span<const Json* const> objects) {
    const Piece own = piece_of(city, *objects.front());
    const Box3 own_box = box_of(own.shell);
    Piece inner{{}, own.level};  // The parts that lie in the space of the building's own geometry.
    Shell outer;
    for (const Json* object : objects.subspan(1)) {
        const Json& type = json_member(*object, "type");
        if (type == "BuildingInstallation") {
            append(piece_of(city, *object).shell, outer);
        } else if (type == "BuildingPart" || type == "Building") {
            const Piece part = piece_of(city, *object);
            const Box3 box = box_of(part.shell);
            const Box3 common = box.overlap(own_box);
            if (common.empty() || 2 * common.size().z < std::min(box.size().z, own_box.size().z)) {
                append(part.shell, outer);
            } else if (part.level >= own.level ||
                       !is_repeated(part.shell, own.shell, fraction_across_levels)) {
                append(part.shell, inner.shell);
                inner.level = std::max(inner.level, part.level);
            }
        }
    }
    // A building's own geometry is either its main body, beside the parts, or a repeat of all the parts.
    const double fraction =
        std::floor(inner.level) > std::floor(own.level) ? fraction_across_levels : fraction_within_a_level;
    Shell whole = is_repeated(own.shell, inner.shell, fraction) ? Shell() : own.shell;
    append(inner.shell, whole);
    append(outer, whole);
    return whole;
}

}  // namespace sunfield
