#include "import/scans/scan.h"

#include "import/terrain/fill_voids.h"

namespace sunfield {

Grid<float> scan_grid(const Box2& box, double finest_m) {
    double cell_m = finest_m;
    while (box.size().x * box.size().y > most_scan_cells * cell_m * cell_m) {
        cell_m *= 2;
    }
    return {{cell_m * glm::floor(box.min / cell_m), cell_m * glm::ceil(box.max / cell_m)}, cell_m, no_value};
}

Grid<float> canopy_of(const Scan& scan) {
    if (scan.plants.values.empty()) {
        return {};
    }
    Grid<float> canopy(scan.plants.box(), std::max(scan.plants.cell_m, 1.0), no_value);
    for_each_cell(scan.plants, [&](glm::ivec2 cell) {
        const float height_m = std::fmax(scan.plants[cell] - scan.filled_ground[cell], 0.F);
        const bool is_seen =
            !is_gap(scan.plants[cell]) || (!scan.ground.values.empty() && !is_gap(scan.ground[cell]));
        float& own = canopy[canopy.cell_at(scan.plants.centre_of(cell))];
        own = is_seen ? std::fmax(own, height_m) : own;
    });
    return canopy;
}

Grid<float> filled(const Grid<float>& ground) {
    // The spline is slow, and the ground under a building needs no detail.
    Grid<float> coarse(ground.box(), std::max(ground.cell_m, 2.0), no_value);
    average_onto(ground, coarse);
    fill_gaps(coarse);
    Grid<float> whole = ground;
    for_each_cell(whole, [&](glm::ivec2 cell) {
        whole[cell] =
            is_gap(whole[cell]) ? static_cast<float>(coarse.at(whole.centre_of(cell))) : whole[cell];
    });
    return whole;
}

}  // namespace sunfield
