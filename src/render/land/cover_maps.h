#pragma once

#include "render/frame.h"
#include "render/land/nested_maps.h"

namespace sunfield {

/// The land cover, painted for the whole site and more finely around what the camera is nearest to.
class CoverMaps {
public:
    explicit CoverMaps(const Landscape& land);

    /// Repaints the finer windows if the view has left them.
    void follow(const View& view);

    /// Sets the uniforms of cover.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

    /// The distance inside each kind's edge, in metres, from the finest window there. It is exact near the
    /// edge, and too small in size further off.
    [[nodiscard]] std::array<double, cover_kinds> depths_at(glm::dvec2 place) const;

private:
    const Landscape& land_;
    std::vector<Grid<CoverCell>> windows_;  ///< Finest first; the last is the whole site.
    NestedMaps built_;
    NestedMaps green_;
    bool uploaded_ = false;
};

}  // namespace sunfield
