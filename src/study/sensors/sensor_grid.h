#pragma once

#include <optional>

#include "scene/result_overlay.h"
#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// Says where a study measures.
struct Scope {
    Box2 box;
    Footprint outline{};  ///< The user's area, or empty if the study chose the box itself.

    /// If this is not empty, the ground is measured only in these polygons, which may overlap.
    Footprint ground{};

    std::vector<bool> buildings{};  ///< Which buildings are measured, by index. Empty means all.
    std::vector<bool> spaces{};     ///< Which open spaces are measured, by index. Empty means all.

    [[nodiscard]] bool has_building(std::size_t index) const { return buildings.empty() || buildings[index]; }
    [[nodiscard]] bool has_space(std::size_t index) const { return spaces.empty() || spaces[index]; }

    /// Returns the polygons in which the ground is measured.
    [[nodiscard]] Footprint measured_ground() const;
};

/// A scope, cut into square cells. Nothing is stored for a cell, so most of them may be empty.
struct Region {
    glm::dvec2 corner{0};
    double cell_m = 1;
    glm::ivec2 size{0};
    Scope scope{};

    [[nodiscard]] Box2 box() const { return {corner, corner + glm::dvec2(size) * cell_m}; }
    [[nodiscard]] glm::dvec2 centre_of(glm::ivec2 cell) const {
        return corner + (glm::dvec2(cell) + 0.5) * cell_m;
    }
    [[nodiscard]] bool holds(glm::dvec2 place) const {
        return box().distance(place) == 0 && (scope.outline.empty() || contains(scope.outline, place));
    }

    /// Returns a cell's number. Cells are numbered in rows, from the south-west.
    [[nodiscard]] std::uint64_t index_of(glm::ivec2 cell) const {
        return static_cast<std::uint64_t>(cell.y) * size.x + cell.x;
    }
    [[nodiscard]] glm::ivec2 cell_of(std::uint64_t index) const { return {index % size.x, index / size.x}; }
    [[nodiscard]] std::uint64_t cell_count() const { return index_of({0, size.y}); }

    /// Returns the cell that holds a place, or the nearest one.
    [[nodiscard]] glm::ivec2 cell_at(glm::dvec2 place) const {
        return glm::clamp((place - corner) / cell_m, glm::dvec2(0), glm::dvec2(size - 1));
    }

    /// Returns the user's area, or else the box as a polygon.
    [[nodiscard]] Footprint shape() const {
        return scope.outline.empty() ? Footprint{{ring_around(box())}} : scope.outline;
    }

    /// Returns the cell of the facade grid that holds a point on a wall with that normal.
    [[nodiscard]] WallCell wall_cell(glm::dvec3 on_wall, glm::dvec3 normal) const;

    template <class Value>
    [[nodiscard]] Grid<Value> grid(const Value& fill) const {
        return {{corner, box().max - cell_m / 2}, cell_m, fill};
    }
};

/// Returns the circle as a polygon in the site's metres.
[[nodiscard]] Footprint area_of(const Circle& circle, LatLon origin);

/// Returns the four numbers of a box or the three of a circle, as `study.area` has them. Throws InputError
/// for any other text.
std::vector<double> parse_area(std::string_view text);

/// Returns the area of interest that the user named, by a setting or an input, or an empty one if there is
/// none. Throws InputError if `study.area` is malformed or far from the site.
[[nodiscard]] Footprint named_area(const Site& site, const StudySettings& settings);

/// How many sensors a study can afford.
struct Budget {
    double usual = 1e6;  ///< An automatic spacing keeps the count below this.
    double most = 16e6;

    double least_usual_m = 0.5;
};

/// Cuts a scope with `surface_m2` of surface into cells, whose size comes from the budget unless `cell_m`
/// gives it. Cells start at whole multiples of their size. If `cell_m` exceeds the budget, it throws
/// InputError, which suggests a spacing that would fit.
[[nodiscard]] Region cut_region(Scope scope, double surface_m2, std::optional<double> cell_m,
                                const Budget& budget);

}  // namespace sunfield
