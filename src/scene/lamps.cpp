#include "scene/lamps.h"

#include <algorithm>
#include <cmath>

#include "core/blur.h"
#include "core/distance_field.h"

namespace sunfield {
namespace {

constexpr double lamp_spacing_m = 26;
constexpr double lamp_height_m = 7;
constexpr double widest_street_m = 44;
constexpr int most_cells_a_side = 2048;

bool is_road(const CoverShape& shape) {
    return shape.kind == CoverKind::road;
}

/// Calls `visit` with each cell within a square around `place`, and the cell's distance from it.
void for_cells_near(const Grid<float>& grid, glm::dvec2 place, double reach_m, auto visit) {
    const glm::ivec2 low = glm::max(grid.cell_at(place - reach_m), 0);
    const glm::ivec2 high = glm::min(grid.cell_at(place + reach_m), grid.size - 1);
    for (glm::ivec2 cell = low; cell.y <= high.y; ++cell.y) {
        for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
            visit(cell, glm::distance(grid.centre_of(cell), place));
        }
    }
}

void draw_line(const CoverShape& road, Grid<float>& lines) {
    const double half_m = std::max(1.3 * lines.cell_m, 0.2 * road.width_m);
    const double strength = std::clamp(road.width_m / 9, 0.35, 1.0);
    for (std::size_t i = 1; i < road.line.size(); ++i) {
        const double length_m = glm::distance(road.line[i - 1], road.line[i]);
        const int steps = static_cast<int>(std::min(3 * length_m / lines.cell_m, 1e5)) + 1;
        for (int step = 0; step <= steps; ++step) {
            for_cells_near(lines, glm::mix(road.line[i - 1], road.line[i], static_cast<double>(step) / steps),
                           half_m, [&](glm::ivec2 cell, double away_m) {
                               lines[cell] = std::max(lines[cell],
                                                      static_cast<float>(strength * (1 - away_m / half_m)));
                           });
        }
    }
}

/// Returns 1 in the cells that a vehicle could reach from outside the site, and 0 in courtyards.
Grid<float> reachable(const Grid<float>& room_m) {
    Grid<float> reached = grid_like(room_m, 0.F);
    std::vector<glm::ivec2> pending{{0, 0}};
    while (!pending.empty()) {
        const glm::ivec2 cell = pending.back();
        pending.pop_back();
        for (const glm::ivec2 next : {cell + glm::ivec2(1, 0), cell - glm::ivec2(1, 0),
                                      cell + glm::ivec2(0, 1), cell - glm::ivec2(0, 1)}) {
            if (reached.holds(next) && reached[next] == 0 && room_m[next] > 1.5) {
                reached[next] = 1;
                pending.push_back(next);
            }
        }
    }
    return reached;
}

/// Draws the centre lines of streets, which are the ridges of the distance field `room_m`.
void draw_ridges(Grid<float> room_m, const Grid<float>& allowed, Grid<float>& lines) {
    blur(room_m, 1);
    for_each_cell(lines, [&](glm::ivec2 cell) {
        const auto at = [&](int x, int y) { return nearest(room_m, cell + glm::ivec2(x, y)); };
        const double room = room_m[cell];
        const double ridge = (4 * room - at(1, 0) - at(-1, 0) - at(0, 1) - at(0, -1)) / lines.cell_m;
        const double fits =
            glm::smoothstep(1.5, 5.0, room) * (1 - glm::smoothstep(0.3, 0.5, room / widest_street_m));
        lines[cell] = std::max(lines[cell],
                               static_cast<float>(allowed[cell] * fits * glm::smoothstep(0.22, 0.75, ridge)));
    });
}

/// Erases the short lines. A gap between two lone buildings has a ridge too, but only a long one is a street.
void drop_short_lines(Grid<float>& lines) {
    constexpr double shortest_street_m = 140;
    constexpr float faintest = 0.02F;
    Grid<std::uint8_t> seen = grid_like(lines, std::uint8_t{0});
    std::vector<glm::ivec2> piece;
    const auto join = [&](glm::ivec2 cell, double /*away_m*/) {
        if (lines[cell] >= faintest && seen[cell] == 0) {
            seen[cell] = 1;
            piece.push_back(cell);
        }
    };
    for_each_cell(lines, [&](glm::ivec2 start) {
        piece.clear();
        join(start, 0);
        Box2 box;
        for (std::size_t next = 0; next < piece.size();) {
            const glm::dvec2 place = lines.centre_of(piece[next++]);
            box.add(place);
            for_cells_near(lines, place, 2 * lines.cell_m, join);
        }
        if (glm::length(box.size()) < shortest_street_m) {
            for (const glm::ivec2 cell : piece) {
                lines[cell] = 0;
            }
        }
    });
}

Grid<float> road_lines(const Scene& scene, const Box2& box, double cell_m) {
    Grid<float> lines(box, cell_m, 0);
    Cover areas;
    bool any_roads = false;
    for (const CoverShape& shape : scene.land.cover.shapes) {
        any_roads = any_roads || is_road(shape);
        if (is_road(shape) && !shape.line.empty()) {
            draw_line(shape, lines);
        } else {
            areas.shapes.push_back(shape);
        }
    }
    Grid<float> room_m;
    if (std::ranges::any_of(areas.shapes, is_road)) {
        room_m = mapped(paint_cover(areas, box, cell_m), [](const CoverCell& cell) {
            return static_cast<float>(cell[static_cast<std::size_t>(CoverKind::road)]) - 127.5F;
        });
        to_signed_distance(room_m);
        draw_ridges(room_m, grid_like(room_m, 1.F), lines);
    } else if (!any_roads && cell_m > 6) {
        // Streets are too narrow for this grid, so built-up land gets their mean brightness.
        for_each_cell(lines, [&](glm::ivec2 cell) {
            lines[cell] = static_cast<float>(0.2 * scene.streets.at(lines.centre_of(cell)) / 255);
        });
    } else if (!any_roads) {
        room_m =
            mapped(roof_heights(scene, box, cell_m), [](float roof) { return roof > no_roof ? -1.F : 1.F; });
        to_signed_distance(room_m);
        draw_ridges(room_m, reachable(room_m), lines);
        drop_short_lines(lines);
    }
    return lines;
}

/// Lights the lamps among the props, adds one wherever a road has none nearby, and returns the sum of their
/// light on level ground.
Grid<float> lamplight(const Grid<float>& lines, const std::vector<PropGroup>& prop_groups) {
    Grid<float> light = grid_like(lines, 0.F);
    Grid<std::uint8_t> served = grid_like(lines, std::uint8_t{0});
    const double height_m = std::max(lamp_height_m, lines.cell_m);
    const auto shine = [&](glm::dvec2 lamp) {
        for_cells_near(lines, lamp, 4 * height_m, [&](glm::ivec2 cell, double away_m) {
            const double spread = 1 + away_m * away_m / (height_m * height_m);
            light[cell] += static_cast<float>(std::max(1 / (spread * std::sqrt(spread)) - 0.015, 0.0));
            served[cell] = away_m < lamp_spacing_m * height_m / lamp_height_m ? 1 : served[cell];
        });
    };
    for (const PropGroup& group : prop_groups) {
        for (const Prop& prop : group.props) {
            if (prop.kind == PropKind::lamp) {
                shine(group.origin + glm::dvec3(prop.foot));
            }
        }
    }
    for_each_cell(lines, [&](glm::ivec2 lamp) {
        if (lines[lamp] >= 0.18 && served[lamp] == 0) {
            shine(lines.centre_of(lamp));
        }
    });
    return light;
}

}  // namespace

Grid<glm::u8vec2> light_streets(const Scene& scene) {
    Box2 box = scene.bounds.empty() ? scene.land.cover.mapped : plan(scene.bounds).grown(150);
    box = box.empty() ? Box2{{0, 0}, {1, 1}} : box;
    const Grid<float> lines = road_lines(scene, box, std::max(0.75, longer_side(box) / most_cells_a_side));
    const Grid<float> light = lamplight(lines, scene.prop_groups);
    Grid<glm::u8vec2> both = grid_like(lines, glm::u8vec2(0));
    for_each_cell(both, [&](glm::ivec2 cell) {
        const glm::dvec2 margins = glm::min(lines.centre_of(cell) - box.min, box.max - lines.centre_of(cell));
        const double fade = glm::smoothstep(0.0, 120.0, std::min(margins.x, margins.y) - lines.cell_m);
        both[cell] = glm::round(255 * fade * glm::min(glm::dvec2(0.8 * light[cell], lines[cell]), 1.0));
    });
    return both;
}

}  // namespace sunfield
