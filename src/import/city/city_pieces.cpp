#include "import/city/city_pieces.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/text.h"

namespace sunfield {
namespace {

using Surface = Shell::Surface;

Surface surface_named(std::string_view type) {
    if (type == "WallSurface" || type == "ClosureSurface") {
        return Surface::wall;
    }
    if (type == "RoofSurface" || type == "OuterFloorSurface") {
        return Surface::roof;
    }
    if (type.starts_with("Window") || type.starts_with("Door")) {
        return Surface::painted;
    }
    return type == "GroundSurface" ? Surface::ground : Surface::unknown;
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

}  // namespace

Shell::Face city_face(std::string_view type) {
    return {.rings = {}, .surface = surface_named(type), .color{0x3a4650}, .roughness = 0.15F};
}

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

void append_unless_repeated(const Shell& piece, Shell& whole) {
    if (!is_repeated(piece, whole, fraction_within_a_level)) {
        append(piece, whole);
    }
}

Shell join_pieces(const CityPiece& own, std::span<const CityPiece> parts, Shell installations) {
    const Box3 own_box = box_of(own.shell);
    CityPiece inner{{}, own.level};  // The parts that lie in the space of the building's own geometry.
    Shell& outer = installations;
    for (const CityPiece& part : parts) {
        const Box3 box = box_of(part.shell);
        const Box3 common = box.overlap(own_box);
        if (common.empty() || 2 * common.size().z < std::min(box.size().z, own_box.size().z)) {
            append(part.shell, outer);
        } else if (part.level >= own.level || !is_repeated(part.shell, own.shell, fraction_across_levels)) {
            append(part.shell, inner.shell);
            inner.level = std::max(inner.level, part.level);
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

std::string short_crs_name(const std::string& system) {
    // These are the names of Germany's AdV, and those by which Swiss models mean their grid.
    constexpr auto national =
        std::to_array<std::pair<std::string_view, const char*>>({{"ETRS89_UTM32", "EPSG:25832"},
                                                                 {"ETRS89_UTM33", "EPSG:25833"},
                                                                 {"DHDN_3GK2", "EPSG:31466"},
                                                                 {"DHDN_3GK3", "EPSG:31467"},
                                                                 {"DHDN_3GK4", "EPSG:31468"},
                                                                 {"DHDN_3GK5", "EPSG:31469"},
                                                                 {"CH1903+", "EPSG:2056"},
                                                                 {"LV95", "EPSG:2056"},
                                                                 {"CH1903", "EPSG:21781"}});
    std::vector<std::string> codes;
    for (const std::string_view part : split(system, ",&")) {
        if (lower(part).find("epsg") != std::string::npos) {
            codes.emplace_back(split(part, "/:#").back());
        }
    }
    for (const auto& [name, code] : national) {
        if (codes.empty() && system.find(name) != std::string::npos) {
            return code;
        }
    }
    const bool is_short = system.starts_with("EPSG:") && system.find("+EPSG:") != std::string::npos;
    return codes.empty() || is_short ? system : "EPSG:" + join(codes, "+");
}

}  // namespace sunfield
