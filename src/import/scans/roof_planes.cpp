#include "import/scans/roof_planes.h"

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>

namespace sunfield {
namespace {

/// The sums for a least-squares plane.
class PlaneFit {
public:
    explicit PlaneFit(const Grid<float>& elevations) : elevations_(elevations) {}

    void add(glm::ivec2 cell) {
        const glm::dvec3 point(elevations_.centre_of(cell), elevations_[cell]);
        first_ = count_ == 0 ? point : first_;
        ++count_;
        sum_ += point - first_;
        products_ += glm::outerProduct(point - first_, point - first_);
        low_ = std::min(low_, point.z);
        high_ = std::max(high_, point.z);
    }

    [[nodiscard]] FittedPlane plane(bool is_level = false) const {
        const glm::dvec3 mean = sum_ / count_;
        const glm::dmat3 spread = products_ / count_ - glm::outerProduct(mean, mean);
        const glm::dvec2 rise(spread[2]);
        // The small addition keeps a single row of cells level across.
        const glm::dvec2 slope =
            is_level ? glm::dvec2(0) : glm::inverse(glm::dmat2(spread) + glm::dmat2(1e-6)) * rise;
        return {first_ + mean,
                slope,
                low_,
                high_,
                std::sqrt(std::max(spread[2][2] - glm::dot(slope, rise), 0.0)),
                count_ * elevations_.cell_m * elevations_.cell_m};
    }

private:
    const Grid<float>& elevations_;
    glm::dvec3 first_{0};
    glm::dvec3 sum_{0};
    glm::dmat3 products_{0};
    double count_ = 0;
    double low_ = std::numeric_limits<double>::infinity();
    double high_ = -low_;
};

/// Returns the plane of a cell and its eight neighbours, if they all have a value.
std::optional<FittedPlane> plane_around(const Grid<float>& elevations, glm::ivec2 cell) {
    PlaneFit fit(elevations);
    for (int i = 0; i < 9; ++i) {
        const glm::ivec2 near = cell + glm::ivec2(i % 3, i / 3) - 1;
        if (!elevations.holds(near) || is_gap(elevations[near])) {
            return std::nullopt;
        }
        fit.add(near);
    }
    return fit.plane();
}

/// Labels the cells with a new plane if they are enough for one, and otherwise with none.
void keep_plane(const FittedPlane& plane, double least_m2, const std::vector<glm::ivec2>& cells,
                PlanarRoofs& roofs) {
    const bool is_kept = plane.area_m2 >= least_m2 && cells.size() >= 4;
    if (is_kept) {
        roofs.planes.push_back(plane);
    }
    for (const glm::ivec2 cell : cells) {
        roofs.labels[cell] = is_kept ? static_cast<std::int32_t>(roofs.planes.size()) : 0;
    }
}

}  // namespace

PlanarRoofs find_planes(const Grid<float>& elevations, double least_m2) {
    constexpr double steepest = 2.5;
    const double tolerance_m = 0.2 + 0.15 * elevations.cell_m;
    std::vector<std::pair<float, glm::ivec2>> seeds;
    for_each_cell(elevations, [&](glm::ivec2 cell) {
        const std::optional<FittedPlane> plane =
            is_gap(elevations[cell]) ? std::nullopt : plane_around(elevations, cell);
        if (plane && plane->misfit_m < tolerance_m / 2 && glm::length(plane->slope) < steepest) {
            seeds.emplace_back(plane->misfit_m, cell);
        }
    });
    std::ranges::stable_sort(seeds, {}, &std::pair<float, glm::ivec2>::first);
    PlanarRoofs roofs{grid_like<std::int32_t>(elevations, 0)};
    Grid<std::uint8_t> tried = grid_like<std::uint8_t>(elevations, 0);
    for (const auto& [misfit, seed] : seeds) {
        if (tried[seed] != 0) {
            continue;
        }
        FittedPlane plane = plane_around(elevations, seed).value();
        PlaneFit fit(elevations);
        std::vector<glm::ivec2> cells;
        const auto enters = [&](glm::ivec2 /*from*/, glm::ivec2 cell) {
            if (roofs.labels[cell] != 0 ||
                std::abs(elevations[cell] - plane.at(elevations.centre_of(cell))) > tolerance_m) {
                return false;
            }
            roofs.labels[cell] = -1;
            tried[cell] = 1;
            fit.add(cell);
            plane = cells.size() > 8 && cells.size() % 4 == 0 ? fit.plane() : plane;
            return true;
        };
        if (enters(seed, seed)) {
            cells.push_back(seed);
            flood(elevations, cells, enters);
            keep_plane(fit.plane(), least_m2, cells, roofs);
        }
    }
    return roofs;
}

void absorb_rough_cells(const Grid<float>& elevations, PlanarRoofs& roofs) {
    constexpr double step_m = 1.2;
    constexpr double least_patch_m2 = 4;
    Grid<std::int32_t>& labels = roofs.labels;
    // Each plane spreads over the cells that lie within `reach_m` of it.
    const auto spread = [&](double reach_m) {
        std::vector<glm::ivec2> cells;
        for_each_cell(labels, [&](glm::ivec2 cell) {
            if (labels[cell] > 0) {
                cells.push_back(cell);
            }
        });
        flood(elevations, cells, [&](glm::ivec2 from, glm::ivec2 cell) {
            if (labels[cell] != 0 || std::abs(elevations[cell] - roofs.planes[labels[from] - 1].at(
                                                                     elevations.centre_of(cell))) > reach_m) {
                return false;
            }
            labels[cell] = labels[from];
            return true;
        });
    };
    spread(step_m);
    Grid<std::uint8_t> tried = grid_like<std::uint8_t>(elevations, 0);
    for_each_cell(labels, [&](glm::ivec2 seed) {
        PlaneFit fit(elevations);
        const auto enters = [&](glm::ivec2 /*from*/, glm::ivec2 cell) {
            if (labels[cell] != 0 || tried[cell] != 0 ||
                !(std::abs(elevations[cell] - elevations[seed]) < 2 * step_m)) {
                return false;
            }
            tried[cell] = 1;
            fit.add(cell);
            return true;
        };
        if (enters(seed, seed)) {
            std::vector<glm::ivec2> cells{seed};
            flood(elevations, cells, enters);
            keep_plane(fit.plane(true), least_patch_m2, cells, roofs);
        }
    });
    spread(std::numeric_limits<double>::infinity());
}

}  // namespace sunfield
