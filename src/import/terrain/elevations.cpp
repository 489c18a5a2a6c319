#include "import/terrain/elevations.h"

#include "import/terrain/fill_voids.h"
#include "import/terrain/resample.h"

namespace sunfield {
namespace {

/// Cells narrower than this can show a wall or a cliff. In wider ones a sudden change is only coarse
/// sampling.
constexpr double sharp_below_m = 12;

/// Terraces gentler than this do not show.
constexpr double visible_slope = 0.025;

Grid<float> resampled(RasterPatch patch, const Mosaic& mosaic, float sea_level_m, const Grid<float>& like) {
    Grid<float>& source = patch.metres;
    for (float& value : source.values) {
        value -= sea_level_m;
    }
    const double source_cell_m = source.cell_m * mosaic.cell_m();
    const Grid<std::uint8_t> beyond = open_gaps(source);
    fill_ground(source);
    if (patch.quantum_m > visible_slope * source_cell_m) {
        remove_terraces(source, patch.quantum_m);
    }
    const PixelMap map = mosaic.placement().map(like.box(), like.cell_m);
    const Box2 inside = source.box().grown(-source.cell_m / 2);
    const auto sample = source_cell_m < sharp_below_m ? sharp_at : smooth_at;
    Grid<float> ground = mapped(like, [](float) { return no_value; });
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (!lies_in(mosaic.box(), ground.centre_of(cell))) {
            return;
        }
        if (const glm::dvec2 pixel = map[cell];
            lies_in(inside, pixel) && beyond[source.cell_at(pixel)] == 0) {
            ground[cell] = sample(source, pixel);
        }
    });
    return ground;
}

/// Lays finer data over `ground`. The finer values are kept exactly, and the coarser ones bend to meet them
/// over `feather_m`.
void lay_over(const Grid<float>& finer, double feather_m, Grid<float>& ground) {
    const Grid<float> distance = distance_to_values(finer);
    const double feather_cells = std::max(6.0, feather_m / ground.cell_m);
    Grid<float> change = mapped(ground, [](float) { return no_value; });
    Grid<float> extended = ground;
    fill_ground(extended);
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (distance[cell] == 0 || distance[cell] > feather_cells) {
            change[cell] = distance[cell] == 0 ? finer[cell] - extended[cell] : 0;
        }
    });
    fill_gaps(change);
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (distance[cell] == 0) {
            ground[cell] = finer[cell];
        } else if (ground[cell] != 0 && distance[cell] <= feather_cells) {
            ground[cell] += change[cell];
        }
    });
}

}  // namespace

std::vector<ElevationFacts> read_elevations(RasterAccess& access, std::span<const Mosaic> mosaics,
                                            double sea_level_m, Grid<float>& ground) {
    std::vector<ElevationFacts> facts;
    double coarser_cell_m = 0;
    for (const Mosaic& mosaic : mosaics) {
        RasterPatch patch = mosaic.read(access, ground.box(), ground.cell_m);
        facts.push_back({patch.lowest, patch.highest, patch.voids, patch.filler});
        if (patch.lowest > patch.highest) {
            continue;
        }
        Grid<float> layer = resampled(std::move(patch), mosaic, static_cast<float>(sea_level_m), ground);
        if (std::ranges::all_of(ground.values, is_gap)) {
            ground = std::move(layer);
        } else {
            lay_over(layer, 3 * coarser_cell_m, ground);
        }
        coarser_cell_m = mosaic.cell_m();
    }
    return facts;
}

}  // namespace sunfield
