#include "flow/grid_plan.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace sunfield {

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// The guidelines of the AIJ and of COST 732 let a cell be at most 1.3 times as wide as its neighbour.
constexpr double fastest_growth = 1.3;

/// Buildings this far around the studied ground shelter it, and are resolved by slowly growing cells.
constexpr double surroundings_m = 150;

struct Wall {
    glm::dvec2 middle;
    glm::dvec2 along;
    double area_m2;
};

/// The buildings on and around the studied ground.
struct Neighbourhood {
    std::vector<Wall> walls;
    std::vector<glm::dvec2> corners;
    std::vector<std::pair<double, double>> roofs;  ///< The height and the area of each.
    double tallest_m = 10;

    void add(const Building& building, bool is_inside) {
        for (const Polygon& polygon : building.footprint) {
            const Ring& ring = polygon.front();
            corners.insert(corners.end(), ring.begin(), ring.end());
            for (std::size_t n = 0; n < ring.size(); ++n) {
                const glm::dvec2 along = ring[(n + 1) % ring.size()] - ring[n];
                walls.push_back(
                    {ring[n] + along / 2.0, along,
                     glm::length(along) * (building.top_m - building.base_m) * (is_inside ? 1 : 0.1)});
            }
        }
        roofs.emplace_back(building.top_m, area(building.footprint));
        tallest_m = std::max(tallest_m, building.top_m);
    }

    /// Returns the height that nine tenths of the roofs' area stays under.
    [[nodiscard]] double usual_roof_m() {
        std::ranges::sort(roofs);
        double left_m2 = 0;
        std::ranges::for_each(roofs, [&](const auto& roof) { left_m2 += 0.9 * roof.second; });
        const auto found =
            std::ranges::find_if(roofs, [&](const auto& roof) { return (left_m2 -= roof.second) <= 0; });
        return found == roofs.end() ? 0 : found->first;
    }
};

/// Returns the direction that most walls are parallel or square to.
glm::dvec2 commonest_direction(const std::vector<Wall>& walls) {
    std::complex<double> mean = 0;
    // The mean is taken again and again, each time with more weight on the walls that lie near the last one.
    for (const double sharpness : {0, 2, 8, 32}) {
        std::complex<double> sum = 0;
        for (const Wall& wall : walls) {
            const double angle = 4 * std::atan2(wall.along.y, wall.along.x);
            sum += std::polar(wall.area_m2 * std::exp(sharpness * (std::cos(angle - std::arg(mean)) - 1)),
                              angle);
        }
        mean = sum;
    }
    return {std::cos(std::arg(mean) / 4), std::sin(std::arg(mean) / 4)};
}

/// Returns the shift along one of the grid's axes that puts most walls on the faces of cells.
double best_shift(const FlowGrid& grid, const std::vector<Wall>& walls, int axis, double cell_m) {
    std::complex<double> sum = 0;
    for (const Wall& wall : walls) {
        if (std::abs(grid.vector_in_grid(wall.along)[axis]) < cell_m / 2) {
            sum += std::polar(wall.area_m2, full_turn * grid.in_grid(wall.middle)[axis] / cell_m);
        }
    }
    return std::arg(sum) / full_turn * cell_m;
}

/// Adds faces until they reach `to_m`, with cells that grow by `growth` up to `widest_m`.
void extend(std::vector<double>& faces, double to_m, double growth, double widest_m) {
    while (faces.back() < to_m) {
        const double last_m = faces.back() - faces[faces.size() - 2];
        faces.push_back(faces.back() + std::max(std::min(last_m * growth, widest_m), last_m));
    }
}

/// Returns the faces from the middle of the grid outward on one side.
std::vector<double> side_faces(double focus_m, double built_m, const GridPlan& plan) {
    std::vector<double> faces{0, plan.cell_m};
    extend(faces, focus_m + std::max(3 * plan.cell_m, 10.0), 1, plan.cell_m);
    extend(faces, std::min(built_m + plan.tallest_m, focus_m + surroundings_m + plan.tallest_m), 1.12,
           plan.resolved_m());
    // Every side is downwind for some direction, so each has the ten heights that a wake needs.
    extend(faces, std::max(faces.back(), built_m) + 10 * plan.tallest_m, fastest_growth, 1e9);
    return faces;
}

GridAxis level_axis(const Box2& focus, const Box2& built, int axis, const GridPlan& plan) {
    std::vector<double> faces = side_faces(-focus.min[axis], -built.min[axis], plan);
    std::ranges::reverse(faces);
    std::ranges::transform(faces, faces.begin(), std::negate());
    const std::vector<double> upper = side_faces(focus.max[axis], built.max[axis], plan);
    faces.insert(faces.end(), upper.begin() + 1, upper.end());
    return GridAxis(faces);
}

/// A person's head is in the third layer, and the usual building has at least ten.
GridAxis upright_axis(double usual_roof_m, double relief_m, const GridPlan& plan) {
    constexpr double lowest_layer_m = 0.6;
    std::vector<double> faces{0, std::min(lowest_layer_m, plan.cell_m)};
    extend(faces, usual_roof_m + plan.cell_m, 1.2, std::max(plan.cell_m, usual_roof_m / 10));
    extend(faces, 1.2 * plan.tallest_m, 1.15, std::max(2 * plan.cell_m, plan.tallest_m / 15));
    extend(faces, std::max(6 * plan.tallest_m + 3 * relief_m, 100.0), fastest_growth, 1e9);
    return GridAxis(faces);
}

double relief_of(const Terrain& terrain, const FlowGrid& grid) {
    Box<glm::dvec1> range;
    for (int j = GridAxis::first; j < grid.axes[1].end(); j += grid.axes[1].cells() / 100 + 1) {
        for (int i = GridAxis::first; i < grid.axes[0].end(); i += grid.axes[0].cells() / 100 + 1) {
            range.add(glm::dvec1(terrain.z(grid.in_site({grid.axes[0].centre(i), grid.axes[1].centre(j)}))));
        }
    }
    return range.size().x;
}

}  // namespace

Box3 GridPlan::pictured() const {
    const Box2 box = focus.grown(std::max(tallest_m, 30.0));
    return {{box.min, 0}, {box.max, 1.5 * tallest_m + 20}};
}

double GridPlan::resolved_m() const {
    return std::max(3 * cell_m, 6.0);
}

GridPlan plan_grid(std::span<const Site* const> sites, std::span<const glm::dvec2> focus, double cell_m) {
    GridPlan plan{.grid = {}, .cell_m = cell_m};
    FlowGrid& grid = plan.grid;
    std::ranges::for_each(
        focus, [&](glm::dvec2 place) { grid.origin += place / static_cast<double>(focus.size()); });
    double radius_m = 0;
    std::ranges::for_each(
        focus, [&](glm::dvec2 place) { radius_m = std::max(radius_m, glm::distance(place, grid.origin)); });
    Neighbourhood near;
    for (const Site* site : sites) {
        for (const Building& building : site->buildings) {
            const double away_m = building.footprint.empty()
                                      ? 1e9
                                      : bounds(building.footprint).distance(grid.origin) - radius_m;
            if (away_m < surroundings_m && (site == sites.front() || building.phase == Phase::proposed)) {
                near.add(building, away_m <= 0);
            }
        }
    }
    plan.tallest_m = near.tallest_m;
    grid.x_axis = commonest_direction(near.walls);
    grid.origin =
        grid.in_site({best_shift(grid, near.walls, 0, cell_m), best_shift(grid, near.walls, 1, cell_m)});

    std::ranges::for_each(focus, [&](glm::dvec2 place) { plan.focus.add(grid.in_grid(place)); });
    Box2 built = plan.focus;
    std::ranges::for_each(near.corners, [&](glm::dvec2 place) { built.add(grid.in_grid(place)); });
    grid.axes[0] = level_axis(plan.focus, built, 0, plan);
    grid.axes[1] = level_axis(plan.focus, built, 1, plan);
    grid.axes[2] = upright_axis(near.usual_roof_m(), relief_of(sites.front()->terrain, grid), plan);
    return plan;
}

}  // namespace sunfield
