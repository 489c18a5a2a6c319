#include "export/gltf/surface.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/cells.h"

// The ground is triangulated with a quadtree. The cell with the greatest error is split first, until all are
// good enough or the budget is spent. A cell with smaller neighbours becomes a triangle fan through all of
// their corners on its sides, so the tree needs no balancing.

namespace sunfield::gltf {
namespace {

constexpr std::size_t most_cells = 160'000;
constexpr int root_steps = 1 << 20;
constexpr double tolerance_m = 0.04;      ///< The error in height allowed among the buildings.
constexpr double tolerance_per_m = 6e-4;  ///< The error allowed per metre of distance from them.

/// Returns the area that needs the most detail: the buildings, if there are any.
Box2 focus_of(const Scene& scene) {
    Box2 box = plan(scene.bounds.empty() ? scene.standing : scene.bounds);
    if (box.empty()) {
        box = scene.land.exists() ? plan(scene.land.extent) : Box2{{-50, -50}, {50, 50}};
    }
    return box.grown(30 + 0.06 * longer_side(box));
}

class Quadtree {
public:
    Quadtree(const Scene& scene, const Wetness& wetness)
        : land_(&scene.land),
          wetness_(&wetness),
          box_(ground_box(scene)),
          focus_(focus_of(scene).overlap(box_)) {
        const double roots = land_->terrain.has_relief ? 32 : 4;
        roots_ = glm::max(glm::round(box_.size() / longer_side(box_) * roots), 1.0);
        step_m_ = box_.size() / glm::dvec2(roots_ * root_steps);
        lay_out_zones();
    }

    Surface triangulate() {
        const std::vector<Cell> cells = refine();
        for (const Cell& cell : cells) {
            for (const glm::ivec2 corner : cell.corners()) {
                add_point(corner, cell.side);
            }
        }
        std::vector<std::uint32_t> rim;
        for (const Cell& cell : cells) {
            const std::array<glm::ivec2, 4> corners = cell.corners();
            rim.clear();
            for (std::size_t i = 0; i < corners.size(); ++i) {
                follow_side(corners.at(i), corners.at((i + 1) % 4), rim);
            }
            const glm::ivec2 middle = cell.corner + cell.side / 2;
            const std::size_t zone =
                std::ranges::find_if(zones_, [&](const Box2& box) { return lies_in(box, middle); }) -
                zones_.begin();
            if (rim.size() == 4) {
                surface_.triangles.push_back({{rim[0], rim[1], rim[2]}, zone});
                surface_.triangles.push_back({{rim[0], rim[2], rim[3]}, zone});
                continue;
            }
            const std::uint32_t hub = add_point(middle, cell.side);
            for (std::size_t i = 0; i < rim.size(); ++i) {
                surface_.triangles.push_back({{hub, rim[i], rim[(i + 1) % rim.size()]}, zone});
            }
        }
        for (const Box2& zone : zones_) {
            surface_.zones.push_back({place_of(zone.min), place_of(zone.max)});
        }
        return std::move(surface_);
    }

private:
    /// A quadtree cell, measured in integer steps so that neighbours find each other's corners exactly.
    struct Cell {
        glm::ivec2 corner;
        int side;
        double fault = 0;  ///< The error relative to the tolerance. Above 1, the cell should be split.

        [[nodiscard]] std::array<glm::ivec2, 4> corners() const {
            return {corner, corner + glm::ivec2(side, 0), corner + side, corner + glm::ivec2(0, side)};
        }
        bool operator<(const Cell& other) const { return fault < other.fault; }
    };

    [[nodiscard]] glm::dvec2 place_of(glm::dvec2 steps) const { return box_.min + steps * step_m_; }

    void lay_out_zones() {
        const Box2 all{{0, 0}, roots_ * root_steps};
        Box2 zone{(focus_.min - box_.min) / step_m_, (focus_.max - box_.min) / step_m_};
        while (longer_side(zone) < 0.7 * longer_side(all)) {
            const double unit = std::exp2(std::floor(std::log2(std::max(longer_side(zone) / 16, 2.0))));
            zone = Box2{glm::floor(zone.min / unit) * unit, glm::ceil(zone.max / unit) * unit}.overlap(all);
            zones_.push_back(zone);
            zone = zone.grown(2 * longer_side(zone)).overlap(all);
        }
        zones_.push_back(all);
    }

    [[nodiscard]] bool crosses_a_border(const Cell& cell) const {
        const Box2 own{cell.corner, cell.corner + cell.side};
        return std::ranges::any_of(zones_, [&](const Box2& zone) {
            const glm::dvec2 shared = zone.overlap(own).size();
            return shared.x > 0 && shared.y > 0 && shared != own.size();
        });
    }

    [[nodiscard]] double fault_of(const Cell& cell) const {
        constexpr double intolerable = 1e9;
        constexpr int probes = 4;
        const Box2 box{place_of(cell.corner), place_of(cell.corner + cell.side)};
        const double side_m = longer_side(box);
        const double away_m = std::max(focus_.distance(box.centre()) - side_m / 2, 0.0);
        // In a large cell, the sample points are so far apart that they could miss a pond or a knoll.
        const bool hides_much = (land_->terrain.has_relief || land_->has_water) &&
                                side_m > std::max(longer_side(focus_) / 64, 12.0) + away_m / 4;
        if (crosses_a_border(cell) || hides_much) {
            return intolerable;
        }
        if (side_m < 0.5 || cell.side <= 2) {
            return 0;
        }
        const Terrain& terrain = land_->terrain;
        const glm::dvec4 z(terrain.z(box.min), terrain.z({box.max.x, box.min.y}), terrain.z(box.max),
                           terrain.z({box.min.x, box.max.y}));
        const bool is_wet = wetness_->at(box.min);
        double error_m = 0;
        for (int row = 0; row <= probes; ++row) {
            for (int column = 0; column <= probes; ++column) {
                const glm::dvec2 at = glm::dvec2(column, row) / static_cast<double>(probes);
                const glm::dvec2 place = glm::mix(box.min, box.max, at);
                const double drawn = z[0] + std::min(at.x, at.y) * (z[2] - z[0]) +
                                     std::abs(at.x - at.y) * ((at.x > at.y ? z[1] : z[3]) - z[0]);
                const double shore_m = wetness_->at(place) != is_wet ? side_m / 25 : 0;
                error_m = std::max({error_m, std::abs(terrain.z(place) - drawn), shore_m});
            }
        }
        return error_m / (tolerance_m + tolerance_per_m * away_m);
    }

    [[nodiscard]] std::vector<Cell> refine() const {
        std::vector<Cell> heap;
        const auto add = [&](glm::ivec2 corner, int side) {
            heap.push_back({corner, side, fault_of({corner, side})});
            std::push_heap(heap.begin(), heap.end());
        };
        for (int i = 0; i < roots_.x * roots_.y; ++i) {
            add(glm::ivec2(i % roots_.x, i / roots_.x) * root_steps, root_steps);
        }
        while (heap.front().fault > 1 && heap.size() < most_cells) {
            std::pop_heap(heap.begin(), heap.end());
            const Cell quarter{heap.back().corner, heap.back().side / 2};
            heap.pop_back();
            for (const glm::ivec2 corner : quarter.corners()) {
                add(corner, quarter.side);
            }
        }
        // Sorting keeps neighbouring cells together, which suits a GPU's caches.
        std::ranges::sort(heap, {}, [](const Cell& cell) { return key_of(cell.corner); });
        return heap;
    }

    static std::uint64_t key_of(glm::ivec2 steps) {
        return static_cast<std::uint64_t>(steps.y) << 32U | static_cast<std::uint64_t>(steps.x);
    }

    std::uint32_t add_point(glm::ivec2 steps, int side) {
        const double spacing_m = side * step_m_.x;
        const auto [entry, is_new] = indices_.try_emplace(key_of(steps), surface_.points.size());
        if (is_new) {
            surface_.points.push_back({place_of(steps), spacing_m});
        }
        Surface::Point& point = surface_.points[entry->second];
        point.spacing_m = std::min(point.spacing_m, spacing_m);
        return entry->second;
    }

    /// Appends the points along a cell's side, from `from` up to but not including `to`.
    void follow_side(glm::ivec2 from, glm::ivec2 to, std::vector<std::uint32_t>& rim) const {
        const glm::ivec2 middle = (from + to) / 2;
        if (middle != from && middle != to && indices_.contains(key_of(middle))) {
            follow_side(from, middle, rim);
            follow_side(middle, to, rim);
        } else {
            rim.push_back(indices_.at(key_of(from)));
        }
    }

    const Landscape* land_;
    const Wetness* wetness_;
    Box2 box_;
    Box2 focus_;
    glm::ivec2 roots_{0};
    glm::dvec2 step_m_{0};
    std::vector<Box2> zones_;  ///< The zones, measured in steps.
    std::unordered_map<std::uint64_t, std::uint32_t> indices_;
    Surface surface_;
};

}  // namespace

Box2 ground_box(const Scene& scene) {
    const Landscape& land = scene.land;
    Box2 box = plan(scene.standing).grown(20);
    if (land.terrain.has_relief) {
        box.add(plan(land.extent));
        return box;
    }
    box.add(focus_of(scene));
    box.add(land.cover.mapped);
    if (!land.images.photo.values.empty()) {
        box.add(land.images.photo.box());
    }
    // The margin is wide enough to fill an aerial view, and to catch long shadows.
    return box.grown(1.5 * longer_side(box) + (scene.standing.empty() ? 0 : 3 * scene.standing.size().z));
}

Wetness::Wetness(const Landscape& land) : land_(&land) {
    if (land.has_water && land.has_cover() && !land.cover.mapped.empty()) {
        const Box2& box = land.cover.mapped;
        mapped_ = mapped(
            paint_cover(land.cover, box, std::max(longer_side(box) / 2048, 0.25)), [](const CoverCell& cell) {
                return static_cast<float>(cell[static_cast<std::size_t>(CoverKind::water)] - 128);
            });
    }
}

bool Wetness::at(glm::dvec2 place) const {
    if (!mapped_.values.empty() && lies_in(land_->cover.mapped, place)) {
        return mapped_.at(place) > 0;
    }
    return land_->has_water && land_->terrain.is_water(place);
}

Surface triangulate_ground(const Scene& scene, const Wetness& wetness) {
    return Quadtree(scene, wetness).triangulate();
}

}  // namespace sunfield::gltf
