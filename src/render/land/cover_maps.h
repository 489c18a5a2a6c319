#pragma once

#include "render/frame.h"
#include "render/land/nested_maps.h"

namespace sunfield {

/// The land cover as textures: one for the whole site, and finer ones for the ground nearest the camera.
class CoverMaps {
public:
    CoverMaps(const Landscape& land, const Base& base);

    /// Paints the whole site again, and has `follow` paint the finer windows.
    void repaint();

    /// Repaints the finer windows if the view has left them.
    void follow(const View& view);

    /// Sets the uniforms of cover.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

    /// Returns the signed distance to the edge of each kind of cover, in metres and positive inside, from the
    /// finest window that holds `place`. It is exact near the edge, and too small in magnitude further away.
    [[nodiscard]] std::array<double, cover_kinds> depths_at(glm::dvec2 place) const;

private:
    const Landscape& land_;
    Box2 box_;  ///< The window for the whole site.
    double cell_m_ = 1;
    std::vector<Grid<CoverCell>> windows_;  ///< The windows, finest first. The last covers the whole site.
    NestedMaps built_;
    NestedMaps green_;
    bool uploaded_ = false;
};

}  // namespace sunfield
