#include "import/raster/raster_overlaps.h"

#include <algorithm>

#include "core/fail.h"

namespace sunfield {
namespace {

/// Two tiles that cover the same ground. The first has cells that are as fine as the second's, or finer.
struct Overlap {
    const Mosaic* fine;
    const Mosaic* coarse;
    Box2 box;

    [[nodiscard]] bool has_equal_cells() const { return fine->cell_m() > 0.95 * coarse->cell_m(); }
};

/// How the first of two rasters lies relative to the second, in counts of the cells where both have a value.
struct Comparison {
    std::size_t cells = 0;
    std::size_t level = 0;    ///< Cells where the first is within half a metre of the second.
    std::size_t above = 0;    ///< Cells where the first is over 2 m higher.
    std::size_t below = 0;    ///< Cells where the first is over 1 m lower.
    std::size_t far_off = 0;  ///< Cells where the first is over 20 m higher or lower.
    std::size_t land = 0;     ///< Cells where the second is well above the sea.
    std::size_t zeros = 0;    ///< Cells where the second is well above the sea and the first is about 0.

    Comparison(const Grid<float>& one, const Grid<float>& other) {
        for_each_cell(one, [&](glm::ivec2 cell) {
            if (const float rise = one[cell] - other[cell]; !is_gap(rise)) {
                ++cells;
                level += std::abs(rise) <= 0.5F ? 1 : 0;
                above += rise > 2 ? 1 : 0;
                below += rise < -1 ? 1 : 0;
                far_off += std::abs(rise) > 20 ? 1 : 0;
                land += other[cell] > 3 ? 1 : 0;
                zeros += other[cell] > 3 && std::abs(one[cell]) < 0.5F ? 1 : 0;
            }
        });
    }

    /// A surface model meets the terrain on open ground, rises above it elsewhere, and hardly ever dips
    /// below.
    [[nodiscard]] bool is_surface_model() const {
        return above >= 4 && 20 * level >= cells && 10 * below < std::min(level, above);
    }

    [[nodiscard]] bool is_above_ground() const { return 5 * zeros > 2 * land && 10 * land > cells; }
};

double area_of(const Box2& box) {
    return box.empty() ? 0 : box.size().x * box.size().y;
}

/// Returns the few overlaps that lie nearest to the site. Neighbouring tiles often share a margin, which does
/// not count as an overlap.
std::vector<Overlap> overlaps_nearest(glm::dvec2 site, const std::vector<Mosaic>& coarsest_first) {
    constexpr std::size_t most_compared = 12;
    std::vector<Overlap> found;
    for (auto coarse = coarsest_first.begin(); coarse != coarsest_first.end(); ++coarse) {
        for (auto fine = coarse + 1; fine != coarsest_first.end(); ++fine) {
            const Box2 box = fine->box().overlap(coarse->box());
            if (area_of(box) > 0.2 * std::min(area_of(fine->box()), area_of(coarse->box()))) {
                found.push_back({&*fine, &*coarse, box});
            }
        }
    }
    std::ranges::stable_sort(found, {}, [&](const Overlap& overlap) {
        return std::pair(overlap.box.distance(site), overlap.coarse->cell_m());
    });
    found.resize(std::min(found.size(), most_compared));
    return found;
}

/// Returns what the first raster seems to be, with the remedy, or nothing if it seems to be terrain.
std::string doubt_about(const Mosaic& one, const Mosaic& other, const Comparison& comparison) {
    // Beside a coarse raster, true hills look like buildings.
    constexpr double coarsest_telling_m = 12;
    if (comparison.is_surface_model() && other.cell_m() < coarsest_telling_m) {
        return fmt::format(
            "{0}: it meets {1} in the open and rises above it elsewhere, as a surface model with roofs and "
            "trees "
            "does. If it is one, name it as surface={0}, or give it role = \"surface\" in a site file.",
            one.names(), other.names());
    }
    if (comparison.is_above_ground()) {
        return fmt::format(
            "{0}: it is 0 over much of the land that it shares with {1}. If it holds heights above the "
            "ground, "
            "name it as surface={0} or canopy={0}. If 0 means no data, declare that with gdal_edit.py "
            "-a_nodata 0.",
            one.names(), other.names());
    }
    return {};
}

/// Returns a warning, or nothing if the two agree well enough.
std::string check_overlap(RasterAccess& access, const Overlap& overlap, glm::dvec2 site) {
    const Mosaic& fine = *overlap.fine;
    const Mosaic& coarse = *overlap.coarse;
    const glm::dvec2 centre = glm::clamp(site, overlap.box.min, overlap.box.max);
    const double reach_m = std::min(256 * coarse.cell_m(), 1024 * fine.cell_m());
    Grid<float> fine_values(overlap.box.overlap(Box2{centre, centre}.grown(reach_m)), coarse.cell_m(),
                            no_value);
    Grid<float> coarse_values = fine_values;
    fine.read_onto(access, fine_values);
    coarse.read_onto(access, coarse_values);

    const Comparison comparison(fine_values, coarse_values);
    std::string doubt = doubt_about(fine, coarse, comparison);
    if (overlap.has_equal_cells()) {
        doubt = doubt.empty() ? doubt_about(coarse, fine, {coarse_values, fine_values}) : doubt;
        if (!doubt.empty()) {
            refuse("{} Otherwise leave one of the two out.", doubt);
        }
    } else if (!doubt.empty() && !fine.has_stated_role()) {
        refuse("{} If it is the ground, name it as terrain={}.", doubt, fine.names());
    }
    const bool disagree =
        2 * comparison.far_off > comparison.cells ||
        (overlap.has_equal_cells() && 4 * (comparison.above + comparison.below) > comparison.cells);
    if (doubt.empty() && disagree) {
        return fmt::format(
            "{} and {} cover the same ground, but their elevations differ. Check that they share a unit and "
            "a "
            "vertical datum, or leave one out.",
            fine.names(), coarse.names());
    }
    return doubt;
}

}  // namespace

std::vector<std::string> check_overlaps(RasterAccess& access, std::span<const Mosaic> mosaics,
                                        glm::dvec2 site) {
    std::vector<Mosaic> tiles;
    for (const Mosaic& mosaic : mosaics) {
        std::ranges::move(mosaic.single_tiles(), std::back_inserter(tiles));
    }
    std::vector<std::string> warnings;
    for (const Overlap& overlap : overlaps_nearest(site, tiles)) {
        if (std::string warning = check_overlap(access, overlap, site); !warning.empty()) {
            warnings.push_back(std::move(warning));
        }
    }
    return warnings;
}

}  // namespace sunfield
