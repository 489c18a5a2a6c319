#include "mesh/roofs.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "mesh/hip_roof.h"
#include "mesh/triangulate.h"
#include "mesh/walls.h"
#include "site/roof_plan.h"

namespace sunfield {
namespace {

/// A sloping plane, whose height at a place is its dot product with (x, y, 1).
using Plane = glm::dvec3;

/// A roof shape before scaling, which starts at height 0 and has a pitch of 45 degrees.
struct Form {
    std::vector<Face> faces;
    /// The roof's planes. If there are any, the walls rise to the lowest of them.
    std::vector<Plane> planes{};
};

double height_on(Plane plane, glm::dvec2 place) {
    return glm::dot(plane, {place, 1});
}

Plane rising_from(glm::dvec2 eave, glm::dvec2 inward) {
    return {inward, -glm::dot(eave, inward)};
}

/// Clips a convex ring to the part where `plane` is not negative (Sutherland-Hodgman).
Ring clipped(const Ring& ring, Plane plane) {
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 next = ring[(i + 1) % ring.size()];
        const double from = height_on(plane, ring[i]);
        const double to = height_on(plane, next);
        if (from >= 0) {
            kept.push_back(ring[i]);
        }
        if (from * to < 0) {
            kept.push_back(glm::mix(ring[i], next, from / (from - to)));
        }
    }
    return kept;
}

/// Returns the roof that follows the lowest of the planes at each place. The polygon may be concave or have
/// holes.
Form under_planes(const Polygon& polygon, const std::vector<Plane>& planes) {
    std::vector<Ring> pieces{polygon[0]};
    if (polygon.size() > 1 || !is_convex(polygon[0])) {
        Ring points;
        for (const Ring& ring : polygon) {
            points.insert(points.end(), ring.begin(), ring.end());
        }
        pieces.clear();
        const std::vector<std::uint32_t> triangles = triangulate(polygon);
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            pieces.push_back({points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]]});
        }
    }
    Form form{{}, planes};
    for (const Plane plane : planes) {
        for (Ring piece : pieces) {
            for (const Plane other : planes) {
                piece = clipped(piece, other - plane);
            }
            if (piece.size() >= 3) {
                std::vector<glm::dvec3>& ring = form.faces.emplace_back().emplace_back();
                for (const glm::dvec2 point : piece) {
                    ring.emplace_back(point, height_on(plane, point));
                }
            }
        }
    }
    return form;
}

/// Returns the faces of a dome or a pyramid, as rings that shrink toward the centroid; a pyramid takes one
/// step. The result is empty unless the polygon has no holes and every wall faces away from the centroid.
std::vector<Face> gathered(const Polygon& polygon, double height, bool is_dome) {
    const Ring& ring = polygon[0];
    const glm::dvec2 middle = centroid({polygon});
    const int steps = is_dome ? 8 : 1;
    const auto at = [&](std::size_t i, int step) {
        const double angle = std::numbers::pi / 2 * step / steps;
        return glm::dvec3(glm::mix(middle, ring[i % ring.size()], std::cos(angle)), height * std::sin(angle));
    };
    std::vector<Face> faces;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (polygon.size() > 1 || cross(ring[i] - middle, ring[(i + 1) % ring.size()] - middle) <= 0) {
            return {};
        }
        for (int step = 0; step + 1 < steps; ++step) {
            faces.push_back({{at(i, step), at(i + 1, step), at(i + 1, step + 1), at(i, step + 1)}});
        }
        faces.push_back({{at(i, steps - 1), at(i + 1, steps - 1), {middle, height}}});
    }
    return faces;
}

Form form_of(const Polygon& polygon, const Roof& roof) {
    if (polygon[0].size() > most_roof_corners) {
        return {};
    }
    const TurnedBox box = ridge_box(polygon[0], roof);
    const Plane front = rising_from(box.centre - box.across() * box.half.y, box.across());
    if (roof.shape == RoofShape::skillion) {
        return under_planes(polygon, {front});
    }
    if (roof.shape == RoofShape::gabled && is_boxy(polygon, box)) {
        return under_planes(polygon,
                            {front, rising_from(box.centre + box.across() * box.half.y, -box.across())});
    }
    if (roof.shape == RoofShape::pyramidal || roof.shape == RoofShape::dome) {
        if (Form form{gathered(polygon, std::min(box.half.x, box.half.y), roof.shape == RoofShape::dome)};
            !form.faces.empty()) {
            return form;
        }
    }
    return {hip_faces(polygon)};
}

/// Maps the heights of a `Form` to those of the building.
struct Lift {
    double eaves_m;
    double scale;

    [[nodiscard]] double operator()(double height) const { return eaves_m + scale * height; }
};

/// Returns the top edge of a wall, running from `to` back to `from`.
std::vector<glm::dvec3> top_edge(const Form& form, Lift lift, glm::dvec2 from, glm::dvec2 to) {
    Ring places{to, from};
    if (form.planes.size() == 2) {
        const double start = height_on(form.planes[0] - form.planes[1], from);
        const double end = height_on(form.planes[0] - form.planes[1], to);
        if (start * end < 0) {
            places = {to, glm::mix(from, to, start / (start - end)), from};
        }
    }
    std::vector<glm::dvec3> edge;
    for (const glm::dvec2 place : places) {
        edge.emplace_back(place, lift(form.planes.empty() ? 0
                                                          : std::min(height_on(form.planes.front(), place),
                                                                     height_on(form.planes.back(), place))));
    }
    return edge;
}

/// Carries the roof out over the walls of one ring, as a slab. `first` is the number of the ring's first
/// wall.
void add_eaves(const Prism& prism, const Form& form, Lift lift, const Ring& ring, std::size_t first,
               Tile& tile) {
    constexpr glm::dvec3 thickness(0, 0, 0.2);
    const auto reach = [&](std::size_t wall) {
        return prism.role(first + wall % ring.size()) == WallRole::party ? 0 : prism.overhang_m;
    };
    const auto outward = [&](std::size_t wall) {
        const glm::dvec2 along = glm::normalize(ring[(wall + 1) % ring.size()] - ring[wall % ring.size()]);
        return glm::dvec2(along.y, -along.x);
    };
    const auto corner = [&](std::size_t i) {
        const std::size_t before = i + ring.size() - 1;
        const glm::dvec2 a = outward(before);
        const glm::dvec2 b = outward(i);
        const double turn = cross(a, b);
        return ring[i % ring.size()] +
               (std::abs(turn) < 0.5
                    ? (a + b) * (std::max(reach(before), reach(i)) / 2)
                    : glm::dvec2(reach(before) * b.y - reach(i) * a.y, reach(i) * a.x - reach(before) * b.x) /
                          turn);
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::vector<glm::dvec3> inner = top_edge(form, lift, ring[i], ring[(i + 1) % ring.size()]);
        std::vector<glm::dvec3> outer = top_edge(form, lift, corner(i), corner(i + 1));
        for (glm::dvec3& point : outer) {
            point.z = form.planes.empty() ? lift(-prism.overhang_m) : point.z;
        }
        for (std::size_t n = 1; reach(i) > 0 && inner.size() == outer.size() && n < inner.size(); ++n) {
            for (const Face& face :
                 {Face{{inner[n - 1], inner[n], outer[n], outer[n - 1]}},
                  Face{{outer[n - 1], outer[n], outer[n] - thickness, outer[n - 1] - thickness}},
                  Face{{outer[n - 1] - thickness, outer[n] - thickness, inner[n] - thickness,
                        inner[n - 1] - thickness}}}) {
                add_face(prism, face, nullptr, tile, tile.indices);
            }
        }
    }
}

void add_walls(const Prism& prism, const Form& form, Lift lift, Tile& tile) {
    std::vector<WallPlace> walls;
    std::size_t first = 0;
    for (const Ring& ring : *prism.plan) {
        find_walls(ring, walls);
        if (prism.overhang_m > 0) {
            add_eaves(prism, form, lift, ring, first, tile);
        }
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 next = ring[(i + 1) % ring.size()];
            Face wall{top_edge(form, lift, ring[i], next)};
            const double height_m = std::min(wall[0].front().z, wall[0].back().z) - prism.base_m;
            wall[0].insert(wall[0].end(), {{ring[i], prism.base_m}, {next, prism.base_m}});
            const auto code = [&](glm::dvec3 point) {
                return wall_code(
                    {walls[i].length_m, height_m},
                    {walls[i].start_m + glm::distance(ring[i], glm::dvec2(point)), point.z - prism.base_m},
                    prism.role(first + i));
            };
            add_face(prism, wall, code, tile, tile.indices);
        }
        first += ring.size();
    }
}

}  // namespace

bool extrude_with_roof(const Prism& prism, Tile& tile, std::vector<std::uint32_t>& floors) {
    const Roof& roof = prism.building->roof;
    Form form = form_of(*prism.plan, roof);
    double peak = 0;
    for_each_point(form.faces, [&](glm::dvec3 point) { peak = std::max(peak, point.z); });
    if (peak < 1e-3) {
        return false;
    }
    // A guessed roof leaves most of the height to the walls. A stated one leaves a sliver, to stay a solid.
    const double room_m = prism.top_m - prism.base_m;
    const double guess_m =
        roof.shape == RoofShape::dome ? peak : peak * std::tan(glm::radians(roof.pitch_deg));
    const double height_m = roof.height_m > 0 ? std::min<double>(roof.height_m, 0.999 * room_m)
                                              : std::min(guess_m, (prism.base_m > 0 ? 0.999 : 0.45) * room_m);
    const Lift lift{prism.top_m - height_m, height_m / peak};

    for_each_point(form.faces, [&](glm::dvec3& point) { point.z = lift(point.z); });
    for (const Face& face : form.faces) {
        add_face(prism, face, nullptr, tile, tile.indices);
    }
    add_walls(prism, form, lift, tile);
    Face floor;
    for (const Ring& ring : *prism.plan) {
        floor.emplace_back();
        for (std::size_t i = ring.size(); i-- > 0;) {
            floor.back().emplace_back(ring[i], prism.base_m);
        }
    }
    add_face(prism, floor, nullptr, tile, prism.base_m == 0 ? floors : tile.indices);
    return true;
}

}  // namespace sunfield
