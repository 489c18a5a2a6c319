#include "study/sunlight/sheet_layout.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr double gap = 4;

int usual_scale(double least) {
    for (int power = 100;; power *= 10) {
        for (const double factor : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5}) {
            if (factor * power >= least) {
                return static_cast<int>(factor * power);
            }
        }
    }
}

}  // namespace

Box2 SheetLayout::frame(std::size_t on_page) const {
    const glm::dvec2 corner =
        margin + glm::dvec2(on_page % grid.x, on_page / grid.x) * (plan_size + glm::dvec2(gap, caption));
    return {corner, corner + plan_size};
}

SheetLayout lay_out_sheet(std::size_t dates, std::size_t hours, const Box2& wanted,
                          const SheetSettings& settings) {
    constexpr std::array<glm::dvec2, 7> papers{
        {{297, 210}, {420, 297}, {594, 420}, {841, 594}, {1189, 841}, {279.4, 215.9}, {431.8, 279.4}}};
    SheetLayout layout;
    layout.paper = papers.at(static_cast<std::size_t>(settings.paper));
    if (hours <= 4 && hours > 1 && dates > 1) {
        layout.grid = {hours, std::min<std::size_t>(dates, dates == 4 ? 4 : 3)};
        layout.per_page = hours * layout.grid.y;
    } else {
        layout.per_page = hours > 1 ? hours : std::min<std::size_t>(dates, 12);
        layout.grid.x = static_cast<int>(std::ceil(std::sqrt(layout.per_page)));
        layout.grid.y = (static_cast<int>(layout.per_page) + layout.grid.x - 1) / layout.grid.x;
    }
    const glm::dvec2 room = layout.paper - 2 * SheetLayout::margin + glm::dvec2(gap, -SheetLayout::foot);
    layout.plan_size = room / glm::dvec2(layout.grid) - glm::dvec2(gap, SheetLayout::caption);
    const glm::dvec2 least = 1000.0 * wanted.size() / layout.plan_size;
    layout.scale = settings.scale.value_or(usual_scale(std::max(least.x, least.y)));
    const glm::dvec2 half = layout.plan_size * (layout.scale / 2000.0);
    layout.ground = {wanted.centre() - half, wanted.centre() + half};
    return layout;
}

}  // namespace sunfield
