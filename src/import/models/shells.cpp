#include "import/models/shells.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/cells.h"
#include "core/hull.h"
#include "core/text.h"
#include "geo/polygon_ops.h"
#include "geo/polygonize.h"
#include "geo/repair.h"
#include "import/buildings/height_text.h"
#include "import/models/face_sides.h"

namespace sunfield {
namespace {

constexpr double clear_offset_m = 2;

/// Merges the faces that lie on the ground or under it into a footprint, which is empty if there are too many
/// to merge.
Footprint floors_of(const Shell& shell) {
    constexpr std::size_t most_faces = 200;
    Footprint floors;
    for (const Shell::Face& face : shell.faces) {
        const auto is_low = [&](std::uint32_t point) { return shell.points[point].z < 0.01; };
        if (face.surface == Shell::Surface::ground || std::ranges::all_of(face.rings.front(), is_low)) {
            floors.emplace_back();
            for (const std::vector<std::uint32_t>& ring : face.rings) {
                floors.back().emplace_back();
                for (const std::uint32_t point : ring) {
                    floors.back().back().emplace_back(shell.points[point]);
                }
            }
            if (std::abs(signed_area(floors.back().front())) < 1e-6) {
                floors.pop_back();  // A face with no area in plan is the wall of a basement.
            }
        }
    }
    floors.resize(floors.size() > most_faces ? 0 : floors.size());
    if (!floors.empty()) {
        repair(floors);
    }
    return floors;
}

Grid<std::uint8_t> cover_of(const Shell& shell, double cells_across) {
    return mapped(tops_of(shell, cells_across),
                  [](float top) -> std::uint8_t { return std::isinf(top) ? 0 : 1; });
}

double area_of(const Grid<std::uint8_t>& covered) {
    return static_cast<double>(std::ranges::count(covered.values, 1)) * covered.cell_m * covered.cell_m;
}

/// Returns the outline of a shell from above. That is its convex hull, which is exact, unless the hull has a
/// tenth more area.
Footprint plan_of(const Shell& shell) {
    const Ring hull = convex_hull({shell.points.begin(), shell.points.end()});
    if (hull.size() < 3) {
        return {};
    }
    const Grid<std::uint8_t> covered = cover_of(shell, 256);
    const double covered_m2 = area_of(covered);
    // Walls with no roof cover nothing.
    const bool is_concave = covered_m2 < 0.9 * signed_area(hull) && covered_m2 > 0.1 * signed_area(hull);
    return is_concave ? outlines_of(covered) : Footprint{{hull}};
}

/// Clips each face at z = 0, as Sutherland and Hodgman (1974) do. The faces must be convex, as a model's
/// triangles are.
void cut_at_ground(Shell& shell) {
    const std::vector<glm::dvec3> points = std::exchange(shell.points, {});
    const std::vector<glm::vec2> uvs = std::exchange(shell.uvs, {});
    for (Shell::Face& face : shell.faces) {
        const std::vector<std::uint32_t> ring = std::exchange(face.rings.front(), {});
        const auto keep = [&](glm::dvec3 point, std::uint32_t from, std::uint32_t to, double share) {
            face.rings.front().push_back(shell.points.size());
            shell.points.push_back(point);
            if (!uvs.empty()) {
                shell.uvs.push_back(glm::mix(uvs[from], uvs[to], static_cast<float>(share)));
            }
        };
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::uint32_t next = ring[(i + 1) % ring.size()];
            const glm::dvec3 from = points[ring[i]];
            const glm::dvec3 to = points[next];
            if (from.z >= 0) {
                keep(from, ring[i], next, 0);
            }
            if (from.z * to.z < 0) {
                keep({glm::dvec2(from * to.z - to * from.z) / (to.z - from.z), 0}, ring[i], next,
                     from.z / (from.z - to.z));
            }
        }
        if (face.rings.front().size() < 3) {
            shell.points.resize(shell.points.size() - face.rings.front().size());
            shell.uvs.resize(std::min(shell.uvs.size(), shell.points.size()));
        }
    }
    std::erase_if(shell.windows, [](const Shell::Window& window) { return window.centre.z < 0; });
    std::erase_if(shell.faces, [](const Shell::Face& face) { return face.rings.front().size() < 3; });
}

/// Makes faces that are wound at random look outward, and drops those that only repeat another in reverse.
void turn_outward(Shell& shell) {
    std::vector<Corners> rings;
    rings.reserve(shell.faces.size());
    for (const Shell::Face& face : shell.faces) {
        rings.push_back(face.rings.front());
    }
    const std::vector<Side> sides = orient_faces(shell.points, std::move(rings));
    std::vector<Shell::Face> faces = std::exchange(shell.faces, {});
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (sides[i] == Side::reversed) {
            std::ranges::for_each(faces[i].rings, std::ranges::reverse);
        }
        if (sides[i] != Side::dropped) {
            shell.faces.push_back(std::move(faces[i]));
        }
    }
}

/// Extends the walls of a surveyed shell down across a small gap to the ground. A survey and a coarse terrain
/// seldom agree to the metre, and the gap would show.
void reach_down(Shell& shell, double gap_m) {
    constexpr double widest_gap_m = 5;
    for (glm::dvec3& point : shell.points) {
        point.z -= shell.is_survey && point.z < 0.05 && gap_m > 0 && gap_m < widest_gap_m ? gap_m : 0;
    }
}

}  // namespace

glm::dvec3 outline_shell(Building& building) {
    Shell& shell = *building.shell;
    Box3 box;
    for (const glm::dvec3 point : shell.points) {
        box.add(point);
    }
    building.footprint.clear();
    if (!(box.size().z < max_height_m && glm::length(box.size()) < 10'000 && std::abs(box.min.z) < 1e5)) {
        return box.size();
    }
    shell.for_each_place([&](glm::dvec3& point) { point.z -= box.min.z; });
    if (shell.is_wound_at_random) {
        turn_outward(shell);
    }
    shell.elevation_m = box.min.z;
    building.top_m = std::max(box.size().z, 0.01);
    building.footprint = floors_of(shell);
    // The lowest faces of a detailed design are only its footings.
    if (building.footprint.empty() || area(building.footprint) < 0.5 * shell.covered_m2) {
        building.footprint = plan_of(shell);
    }
    return box.size();
}

void unfold_shell(Building& building) {
    std::vector<glm::dvec3>& points = building.shell->points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {building.footprint[0][0][i], points[i].z};
    }
    outline_shell(building);
    if (building.shell->counts_from_ground && !building.footprint.empty()) {
        raise_shell(building,
                    std::max(std::exchange(building.shell->elevation_m, std::nullopt).value_or(0), 0.0));
    }
}

Grid<float> tops_of(const Shell& shell, double cells_across) {
    Box2 box;
    std::ranges::for_each(shell.points, [&](glm::dvec2 point) { box.add(point); });
    if (!(box.size().x * box.size().y > 0 && longer_side(box) < 1e9)) {
        return {};
    }
    Grid<float> tops(box, longer_side(box) / cells_across, -std::numeric_limits<float>::infinity());
    for (const Shell::Face& face : shell.faces) {
        Footprint flat{{Ring(face.rings.front().size())}};
        std::ranges::transform(face.rings.front(), flat[0][0].begin(),
                               [&](std::uint32_t point) { return glm::dvec2(shell.points[point]); });
        const Box2 own = bounds(flat);
        float top = -std::numeric_limits<float>::infinity();
        for (const std::uint32_t point : face.rings.front()) {
            top = std::max(top, static_cast<float>(shell.points[point].z));
        }
        for (int y = tops.cell_at(own.min).y; y <= std::min(tops.cell_at(own.max).y, tops.size.y - 1); ++y) {
            const std::vector<double> ends = crossings_at(flat[0], tops.centre_of({0, y}).y);
            for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
                const auto column = [&](double x) {
                    return std::clamp<long>(std::lround((x - box.min.x) / tops.cell_m), 0, tops.size.x);
                };
                std::for_each(&tops[{0, y}] + column(ends[i]), &tops[{0, y}] + column(ends[i + 1]),
                              [&](float& cell) { cell = std::max(cell, top); });
            }
        }
    }
    return tops;
}

double covered_area(const Shell& shell) {
    return area_of(cover_of(shell, 1000));
}

void raise_shell(Building& building, double height_m) {
    Shell& shell = *building.shell;
    shell.for_each_place([&](glm::dvec3& point) { point.z += height_m; });
    building.top_m += height_m;
    building.base_m = std::max(height_m, 0.0);
    if (height_m >= 0) {
        return;
    }
    const Footprint floors = floors_of(shell);
    cut_at_ground(shell);
    shell.covered_m2 = shell.covered_m2 > 0 ? covered_area(shell) : 0;
    if (const Ring hull = convex_hull({shell.points.begin(), shell.points.end()}); hull.size() >= 3) {
        const Footprint outline = floors.empty() ? plan_of(shell) : Footprint{{hull}};
        // A garage may reach far beyond the building that stands on it.
        const Footprint overhang = floors.empty() ? Footprint() : uncovered(outline, {&floors});
        const Footprint standing = overhang.empty() ? outline : uncovered(outline, {&overhang});
        building.footprint = standing.empty() ? outline : standing;
    }
}

void ground_shells(Site& site, const Settings& settings, Summary& summary) {
    std::vector<std::pair<double, std::size_t>> offsets;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        Building& building = site.buildings[i];
        if (!building.shell || building.footprint.empty() || !site.terrain.has_relief) {
            continue;
        }
        Shell& shell = *building.shell;
        GroundContact contact = std::ranges::min(building.contacts, {}, &GroundContact::ground_m);
        if (shell.elevation_m) {
            const double gap_m = *shell.elevation_m - unexaggerated(contact.ground_m, settings);
            contact.ground_m += gap_m;
            reach_down(shell, gap_m);
            if (std::abs(gap_m) > clear_offset_m) {
                offsets.emplace_back(gap_m, i);
            }
        }
        std::ranges::fill(building.contacts, contact);
    }
    if (!offsets.empty()) {
        std::ranges::sort(offsets);
        const auto [gap_m, index] = offsets[offsets.size() / 2];
        summary.warnings.push_back(fmt::format(
            "{} whose own elevation is clearly off the terrain, typically {:.1f} m {} it (`sunfield info "
            "--building {}` shows one). Check that the two share a vertical datum.",
            counted(offsets.size(), "building"), std::abs(gap_m), gap_m > 0 ? "above" : "below", index));
    }
}

}  // namespace sunfield
