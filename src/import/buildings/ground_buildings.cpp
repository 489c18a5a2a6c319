#include "import/buildings/ground_buildings.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <span>

#include "core/text.h"
#include "import/buildings/ground_under.h"

namespace sunfield {
namespace {

/// One polygon of a building.
struct Piece {
    std::size_t building = 0;
    std::size_t polygon = 0;
    std::size_t group_id = 0;
    Box2 box{};
    ElevationRange ground{};
    std::size_t leader = 0;  ///< The union-find parent: another piece that shares its level, or itself.
};

/// Returns the polygons of all buildings, sorted by `group_id` and from west to east within each group.
std::vector<Piece> pieces_of(const Site& site) {
    std::vector<Piece> pieces;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        for (std::size_t polygon = 0; polygon < site.buildings[i].footprint.size(); ++polygon) {
            pieces.push_back({i, polygon, site.buildings[i].group_id});
        }
    }
    tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
        const Polygon& polygon = site.buildings[pieces[i].building].footprint[pieces[i].polygon];
        for (const glm::dvec2 point : polygon.front()) {
            pieces[i].box.add(point);
        }
        pieces[i].ground = ground_under(polygon, site.terrain);
    });
    std::ranges::stable_sort(pieces, {},
                             [](const Piece& piece) { return std::pair(piece.group_id, piece.box.min.x); });
    return pieces;
}

std::size_t leader_of(std::span<Piece> pieces, std::size_t i) {
    while (pieces[i].leader != i) {
        i = pieces[i].leader = pieces[pieces[i].leader].leader;
    }
    return i;
}

/// Joins the pieces that share a ground level: those of one whole building that are close together, or are
/// linked by others that are.
void group(std::span<Piece> pieces) {
    constexpr double close_m = 1;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        pieces[i].leader = i;
    }
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Box2 reach = pieces[i].box.grown(close_m);
        for (std::size_t next = i + 1; next < pieces.size() && pieces[next].group_id == pieces[i].group_id &&
                                       pieces[next].box.min.x <= reach.max.x;
             ++next) {
            if (!reach.overlap(pieces[next].box).empty()) {
                pieces[leader_of(pieces, next)].leader = leader_of(pieces, i);
            }
        }
    }
}

void report(const std::vector<bool>& raised, const std::vector<bool>& buried, Summary& summary) {
    summary.buildings.raised_heights = std::ranges::count(raised, true);
    summary.buildings.buried = std::ranges::count(buried, true);
    if (summary.buildings.buried > 0) {
        summary.warnings.push_back(fmt::format(
            "{} partly buried: the ground rises above the stated height, which counts from the "
            "lowest ground under the footprint. `sunfield info --building {}` shows the first.",
            counted(summary.buildings.buried, "building"), std::ranges::find(buried, true) - buried.begin()));
    }
}

}  // namespace

void ground_buildings(Site& site, double storey_height_m, Summary& summary) {
    if (!site.terrain.has_relief) {
        return;
    }
    std::vector<Piece> pieces = pieces_of(site);
    group(pieces);
    std::vector<ElevationRange> levels(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        levels[leader_of(pieces, i)].add(pieces[i].ground.low);
    }
    std::vector<bool> raised(site.buildings.size());
    std::vector<bool> buried(site.buildings.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        const std::size_t leader = leader_of(pieces, i);
        Building& building = site.buildings[piece.building];
        GroundContact contact{levels[leader].low, site.terrain.drop(pieces[leader].box.centre()),
                              building.top_m};
        const double rise_m = piece.ground.high - contact.ground_m;
        if (!building.height_is_guess && !building.height_is_storeys) {
            buried[piece.building] = buried[piece.building] || rise_m > contact.top_m;
        } else if (const double least_top_m =
                       rise_m + storey_height_m + (building.height_is_storeys ? building.roof.height_m : 0);
                   least_top_m > contact.top_m) {
            contact.top_m = least_top_m;
            raised[piece.building] = true;
        }
        building.contacts.resize(building.footprint.size());
        building.contacts[piece.polygon] = contact;
    }
    report(raised, buried, summary);
}

}  // namespace sunfield
