#pragma once

#include "core/geometry.h"
#include "settings/settings.h"

namespace sunfield {

/// Where plans go on the paper. Lengths on it are in millimetres, from the top left corner.
struct SheetLayout {
    static constexpr double margin = 10;
    static constexpr double caption = 9;  ///< The height of the caption under each plan.
    static constexpr double foot = 24;

    glm::dvec2 paper{0};
    glm::ivec2 grid{1};
    std::size_t per_page = 1;
    glm::dvec2 plan_size{0};
    int scale = 1000;
    Box2 ground;  ///< The ground that each plan shows, in the site's metres.
    /// A plan that is too large for a page at this scale is cut into this many tiles, with a page for each.
    glm::ivec2 tiles{1};

    [[nodiscard]] Box2 frame(std::size_t on_page) const;

    /// Returns the ground of one tile. They are numbered in rows from the north-west.
    [[nodiscard]] Box2 tile(int number) const;
};

/// Returns the least of the usual scales, such as 1,250 or 2,000, that is no less than `least`.
[[nodiscard]] int usual_scale(double least);

/// Lays out the plans at a scale that shows `wanted`. Hours run across and dates down; with more than four
/// hours, each date has a page. If the settings fix the scale, a page has as many plans as fit, and a plan
/// that fits no page is cut into tiles, one of which has `plot` in its middle. `in_pairs` keeps two plans for
/// each moment side by side. Throws InputError if there would be too many pages.
[[nodiscard]] SheetLayout lay_out_sheet(std::size_t dates, std::size_t hours, const Box2& wanted,
                                        const SheetSettings& settings, bool in_pairs = false,
                                        const Box2& plot = {});

}  // namespace sunfield
