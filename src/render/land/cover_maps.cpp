#include "render/land/cover_maps.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr int window_cells = 1536;
constexpr double finest_cell_m = 0.125;

/// Returns the corner (xy) and the cell size (z) of each window that this view needs.
std::vector<glm::dvec3> wanted_windows(const View& view, const Landscape& land, double site_cell_m) {
    // The nearest ground is at the bottom of the picture, or below the camera if only sky shows there.
    const glm::dvec2 foot(view.picture_size.x / 2.0,
                          view.camera.orthographic() ? view.picture_size.y / 2.0 : 0);
    const std::optional<glm::dvec2> seen =
        land.hit(view.point(foot, 0), view.point(foot, 1) - view.point(foot, 0));
    const glm::dvec2 nearest = seen.value_or(view.camera.eye);
    const double depth = seen ? view.depth_of({nearest, land.terrain.z(nearest)}) : 50;
    const glm::dvec2 ahead =
        view.camera.orthographic() ? glm::dvec3(0) : direction_at(view.camera.bearing_deg, 0);
    const double pixel_m = view.metres_per_pixel(depth) * std::max(1.0, view.picture_size.x / 2000.0);

    std::vector<glm::dvec3> windows;
    double cell_m = std::exp2(std::ceil(std::log2(std::max(1.4 * pixel_m, finest_cell_m))));
    while (cell_m < site_cell_m / 1.8 && windows.size() < 3) {
        const double side_m = cell_m * window_cells;
        const glm::dvec2 corner = nearest + ahead * (0.3 * side_m) - side_m / 2;
        windows.emplace_back(glm::round(corner / (side_m / 8)) * (side_m / 8), cell_m);
        cell_m *= 4;
    }
    return windows;
}

}  // namespace

CoverMaps::CoverMaps(const Landscape& land, const Base& base) : land_(land) {
    Box2 box = land.cover.mapped;
    for (const CoverShape& shape : land.cover.shapes) {
        if (shape.kind == CoverKind::building) {
            box.add(bounds({shape.area}));
        }
    }
    std::ranges::for_each(base.outline, [&](glm::dvec2 corner) { box.add(corner); });
    cell_m_ = std::max(finest_cell_m, std::max(box.size().x, box.size().y) / (window_cells - 20));
    box_ = box.grown(8 * cell_m_);
    repaint();
}

void CoverMaps::repaint() {
    windows_.clear();
    windows_.push_back(paint_cover(land_.cover, box_, cell_m_));
    uploaded_ = false;
}

void CoverMaps::follow(const View& view) {
    const std::vector<glm::dvec3> wanted = wanted_windows(view.whole(), land_, windows_.back().cell_m);
    std::vector<Grid<CoverCell>> windows;
    bool changed = !uploaded_ || wanted.size() + 1 != windows_.size();
    for (const glm::dvec3 window : wanted) {
        const auto kept = std::ranges::find(
            windows_, window, [](const auto& grid) { return glm::dvec3(grid.corner, grid.cell_m); });
        const glm::dvec2 corner(window);
        changed = changed || kept == windows_.end();
        windows.push_back(
            kept != windows_.end()
                ? std::move(*kept)
                : paint_cover(land_.cover, {corner, corner + window.z * window_cells}, window.z));
    }
    windows.push_back(std::move(windows_.back()));
    windows_ = std::move(windows);
    if (!changed) {
        return;
    }
    uploaded_ = true;
    std::vector<NestedMaps::Layout> layouts(windows_.size());
    std::ranges::transform(windows_, layouts.begin(), NestedMaps::layout_of<CoverCell>);
    for (const auto& [maps, first] : {std::pair{&built_, 0}, {&green_, 4}}) {
        maps->allocate(GL_RGBA8, layouts);
        for (std::size_t i = 0; i < windows_.size(); ++i) {
            std::vector<glm::u8vec4> texels(windows_[i].values.size());
            std::ranges::transform(windows_[i].values, texels.begin(), [at = first](const CoverCell& cell) {
                return glm::u8vec4(cell[at], cell[at + 1], cell[at + 2], cell[at + 3]);
            });
            maps->upload(i, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        }
    }
}

void CoverMaps::bind(const Frame& frame, gl::Program& program) const {
    const glm::dvec2 anchor = frame.view.anchor();
    built_.bind_nest(program, "u_cover", anchor);
    program.set("u_built", built_.texture());
    program.set("u_green", green_.texture());
    program.set("u_mapped", glm::vec4(land_.cover.mapped.min - anchor, land_.cover.mapped.max - anchor));
}

std::array<double, cover_kinds> CoverMaps::depths_at(glm::dvec2 place) const {
    std::array<double, cover_kinds> depths{};
    depths.fill(-1e9);
    for (const Grid<CoverCell>& window : windows_) {
        if (const glm::ivec2 cell = window.cell_at(place); window.holds(cell)) {
            std::ranges::transform(window[cell], depths.begin(), [&](int byte) {
                return (byte - 128) / cover_steps_per_cell * window.cell_m;
            });
            break;
        }
    }
    return depths;
}

}  // namespace sunfield
