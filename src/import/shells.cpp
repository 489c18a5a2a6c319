#include "import/shells.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/hull.h"
#include "core/text.h"
#include "import/height_text.h"
#include "import/repair.h"

namespace sunfield {
namespace {

constexpr double clear_offset_m = 2;

/// The faces that lie on the ground, if they are few enough to merge.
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
        }
    }
    floors.resize(floors.size() > most_faces ? 0 : floors.size());
    if (!floors.empty()) {
        repair(floors);
    }
    return floors;
}

/// A survey and a coarse terrain seldom agree to the metre, and the gap would show.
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
    for (glm::dvec3& point : shell.points) {
        point.z -= box.min.z;
    }
    shell.elevation_m = box.min.z;
    building.top_m = std::max(box.size().z, 0.01);
    building.footprint = floors_of(shell);
    if (const Ring hull = convex_hull({shell.points.begin(), shell.points.end()});
        building.footprint.empty() && hull.size() >= 3) {
        building.footprint = {{hull}};
    }
    return box.size();
}

void unfold_shell(Building& building, double z_unit_m) {
    std::vector<glm::dvec3>& points = building.shell->points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {building.footprint[0][0][i], points[i].z * z_unit_m};
    }
    outline_shell(building);
}

void seat_shells(Site& site, const Settings& settings, Summary& summary) {
    std::vector<std::pair<double, std::size_t>> offsets;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        Building& building = site.buildings[i];
        if (!building.shell || building.footprint.empty()) {
            continue;
        }
        Shell& shell = *building.shell;
        if (!site.terrain.has_relief) {
            if (!shell.is_survey && shell.elevation_m.value_or(0) != 0) {
                summary.warnings.emplace_back(
                    "there is no terrain, so a model stands on the ground whatever its elevation.");
            }
            continue;
        }
        Seat seat = std::ranges::min(building.seats, {}, &Seat::ground_m);
        if (shell.elevation_m) {
            const double gap_m = *shell.elevation_m - unexaggerated(seat.ground_m, settings);
            seat.ground_m += gap_m;
            reach_down(shell, gap_m);
            if (std::abs(gap_m) > clear_offset_m) {
                offsets.emplace_back(gap_m, i);
            }
        }
        std::ranges::fill(building.seats, seat);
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
