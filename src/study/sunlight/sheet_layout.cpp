#include "study/sunlight/sheet_layout.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

constexpr double gap = 4;

constexpr std::size_t most_pages = 400;

glm::dvec2 plan_size_in(const SheetLayout& layout, glm::ivec2 grid) {
    const glm::dvec2 room = layout.paper - 2 * SheetLayout::margin + glm::dvec2(gap, -SheetLayout::foot);
    return room / glm::dvec2(grid) - glm::dvec2(gap, SheetLayout::caption);
}

/// Puts fewer plans on a page until `wanted_mm` fits each, and then cuts a plan into tiles if it still does
/// not.
void make_room(glm::dvec2 wanted_mm, bool in_pairs, SheetLayout& layout) {
    const glm::ivec2 usual = layout.grid;
    const glm::ivec2 least(in_pairs ? 2 : 1, 1);
    for (int axis = 0; axis < 2; ++axis) {
        while (layout.grid[axis] > least[axis] && plan_size_in(layout, layout.grid)[axis] < wanted_mm[axis]) {
            --layout.grid[axis];
        }
    }
    if (layout.grid != usual) {
        layout.per_page = static_cast<std::size_t>(layout.grid.x) * layout.grid.y;
    }
    layout.tiles = glm::clamp(glm::ceil(wanted_mm / plan_size_in(layout, layout.grid)), 1.0, 1e4);
}

/// Moves the tiles so that one has `plot` in its middle, and adds any that are then needed. Returns their
/// centre.
glm::dvec2 keep_plot_whole(const Box2& wanted, glm::dvec2 plot, int scale, SheetLayout& layout) {
    const glm::dvec2 size_m = plan_size_in(layout, layout.grid) * (scale / 1000.0);
    const glm::dvec2 first = glm::round((wanted.min - plot) / size_m);
    const glm::dvec2 last = glm::round((wanted.max - plot) / size_m);
    glm::dvec2 centre = wanted.centre();
    for (int axis = 0; axis < 2; ++axis) {
        if (layout.tiles[axis] > 1) {
            layout.tiles[axis] = static_cast<int>(std::min(last[axis] - first[axis] + 1, 1e4));
            centre[axis] = plot[axis] + size_m[axis] * (first[axis] + last[axis]) / 2;
        }
    }
    return centre;
}

}  // namespace

int usual_scale(double least) {
    for (int power = 100;; power *= 10) {
        for (const double factor : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5}) {
            if (factor * power >= least) {
                return static_cast<int>(factor * power);
            }
        }
    }
}

Box2 SheetLayout::tile(int number) const {
    const glm::dvec2 size = ground.size() / glm::dvec2(tiles);
    const glm::dvec2 corner =
        ground.min + size * glm::dvec2(glm::ivec2(number % tiles.x, tiles.y - 1 - number / tiles.x));
    return {corner, corner + size};
}

Box2 SheetLayout::frame(std::size_t on_page) const {
    const glm::dvec2 corner =
        margin + glm::dvec2(on_page % grid.x, on_page / grid.x) * (plan_size + glm::dvec2(gap, caption));
    return {corner, corner + plan_size};
}

SheetLayout lay_out_sheet(std::size_t dates, std::size_t hours, const Box2& wanted,
                          const SheetSettings& settings, bool in_pairs, const Box2& plot) {
    glm::dvec2 centre = wanted.centre();
    constexpr std::array<glm::dvec2, 7> papers{
        {{297, 210}, {420, 297}, {594, 420}, {841, 594}, {1189, 841}, {279.4, 215.9}, {431.8, 279.4}}};
    SheetLayout layout;
    layout.paper = papers.at(static_cast<std::size_t>(settings.paper));
    if (in_pairs) {
        layout.grid = {2, std::min<std::size_t>(hours > 1 ? hours : dates, 3)};
        layout.per_page = 2 * static_cast<std::size_t>(layout.grid.y);
    } else if (hours <= 4 && hours > 1 && dates > 1) {
        layout.grid = {hours, std::min<std::size_t>(dates, dates == 4 ? 4 : 3)};
        layout.per_page = hours * layout.grid.y;
    } else {
        layout.per_page = hours > 1 ? hours : std::min<std::size_t>(dates, 12);
        layout.grid.x = static_cast<int>(std::ceil(std::sqrt(layout.per_page)));
        layout.grid.y = (static_cast<int>(layout.per_page) + layout.grid.x - 1) / layout.grid.x;
    }
    if (settings.scale) {
        make_room(1000.0 * wanted.size() / static_cast<double>(*settings.scale), in_pairs, layout);
        centre = plot.empty() ? centre : keep_plot_whole(wanted, plot.centre(), *settings.scale, layout);
        const std::size_t pages = ((in_pairs ? 2 : 1) * dates * hours + layout.per_page - 1) /
                                  layout.per_page * layout.tiles.x * layout.tiles.y;
        if (pages > most_pages) {
            refuse(
                "at 1:{}, these plans take {} pages, and there may be {}. Choose a smaller --scale or "
                "--area, or a larger --paper.",
                grouped(*settings.scale), grouped(pages), most_pages);
        }
    }
    layout.plan_size = plan_size_in(layout, layout.grid);
    const glm::dvec2 least = 1000.0 * wanted.size() / layout.plan_size;
    layout.scale = settings.scale.value_or(usual_scale(std::max(least.x, least.y)));
    const glm::dvec2 half = glm::dvec2(layout.tiles) * layout.plan_size * (layout.scale / 2000.0);
    layout.ground = {centre - half, centre + half};
    return layout;
}

}  // namespace sunfield
