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

    [[nodiscard]] Box2 frame(std::size_t on_page) const;
};

/// Lays out the plans at a scale that shows `wanted`, unless the settings fix one. Hours run across and dates
/// down; with more than four hours, each date has a page.
[[nodiscard]] SheetLayout lay_out_sheet(std::size_t dates, std::size_t hours, const Box2& wanted,
                                        const SheetSettings& settings);

}  // namespace sunfield
