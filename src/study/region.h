#pragma once

#include <optional>

#include "scene/heat_map.h"
#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// The area of interest, cut into square cells.
struct Region {
    glm::dvec2 corner{0};
    double cell_m = 1;
    glm::ivec2 size{0};
    Footprint outline{};  ///< If it is not the whole box.

    [[nodiscard]] Box2 box() const { return {corner, corner + glm::dvec2(size) * cell_m}; }
    [[nodiscard]] glm::dvec2 centre_of(glm::ivec2 cell) const {
        return corner + (glm::dvec2(cell) + 0.5) * cell_m;
    }
    [[nodiscard]] bool holds(glm::dvec2 place) const {
        return box().distance(place) == 0 && (outline.empty() || contains(outline, place));
    }
    /// Whether a corner lies more than a cell outside.
    [[nodiscard]] bool cuts(const Footprint& area) const;
    [[nodiscard]] WallCell wall_cell(glm::dvec3 on_wall, glm::dvec3 normal) const;

    template <class Value>
    [[nodiscard]] Grid<Value> grid(const Value& fill) const {
        return {{corner, box().max - cell_m / 2}, cell_m, fill};
    }
};

/// In the site's metres.
[[nodiscard]] Footprint area_of(const Circle& circle, LatLon origin);

/// What the user has named as the area of interest, by a setting or an input. Empty if nothing.
[[nodiscard]] Footprint named_area(const Site& site, const StudySettings& settings);

/// How many sensors a study can afford.
struct Budget {
    double usual = 1e6;  ///< An automatic spacing keeps below this.
    double most = 16e6;
    double facades_m2 = 0;
    double least_usual_m = 0.5;
};

/// Cells start at whole multiples of their size. Throws InputError, with a spacing that would do, past the
/// budget.
[[nodiscard]] Region cut_region(const Box2& box, std::optional<double> cell_m, const Budget& budget);

}  // namespace sunfield
