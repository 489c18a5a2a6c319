#include "import/terrain/terrain_layout.h"

#include "core/cells.h"
#include "import/terrain/surroundings.h"
#include "site/terrain.h"

namespace sunfield {
namespace {

constexpr double most_cells = Terrain::most_cells_a_side - 1;
constexpr double usual_cells = 1024;
constexpr double fewest_cells = 256;

Box2 with_margin(const Box2& box) {
    return box.grown(1.5 * level_seam * longer_side(box));
}

Grid<float> level_over(const Box2& focus, double data_cell_m) {
    constexpr double least_margin_m = 150;
    constexpr double shore_cell_m = 3;
    const Box2 box = focus.grown(std::max(least_margin_m, 0.12 * longer_side(focus)));
    const double side_m = longer_side(box);
    const double cell_m = std::min(data_cell_m, std::max(shore_cell_m, side_m / usual_cells));
    return {box, std::max(cell_m, side_m / most_cells), no_value};
}

double cell_for(const Box2& box, double data_cell_m, double cells) {
    return std::clamp(data_cell_m, longer_side(box) / cells, longer_side(box) / fewest_cells);
}

}  // namespace

std::vector<Grid<float>> lay_out_levels(const Box2& focus, const Box2& known, double data_cell_m) {
    std::vector<Grid<float>> levels;
    if (focus.empty()) {
        const Box2 box = with_margin(known);
        levels.emplace_back(box, cell_for(box, data_cell_m, most_cells), no_value);
        return levels;
    }
    levels.push_back(level_over(focus, data_cell_m));
    const Box2 first = levels.front().box();
    const double first_cell_m = levels.front().cell_m;
    const Box2 clear = first.grown(-level_seam * longer_side(first));
    if (lies_in(clear, known.min) && lies_in(clear, known.max)) {
        return levels;
    }
    Box2 all = known;
    all.add(first);
    if (const double spread = longer_side(all) / longer_side(first); spread > 6) {
        const Box2 box = first.grown(longer_side(first) * (std::sqrt(spread) - 1) / 2);
        levels.emplace_back(box, std::max(1.5 * first_cell_m, longer_side(box) / usual_cells), no_value);
        all.add(levels.back().box());
    }
    all = with_margin(all).grown(0.02 * longer_side(all));
    const double cell_m = std::max(1.5 * levels.back().cell_m, cell_for(all, data_cell_m, usual_cells));
    levels.emplace_back(all, cell_m, no_value);
    return levels;
}

}  // namespace sunfield
