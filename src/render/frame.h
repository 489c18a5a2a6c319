#pragma once

#include <cstddef>

#include "render/camera.h"
#include "render/daylight.h"
#include "render/gl/program.h"
#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield {

struct DrawCounts {
    std::size_t triangles = 0;
    std::size_t draw_calls = 0;
};

/// What every pass is given: one sample of one tile of a picture.
struct Frame {
    const Scene& scene;
    const Settings& settings;
    const Daylight& daylight;
    View view;
    glm::dvec3 to_sun;  ///< The point of the sun's disc that lights this sample.
    int sample;
    gl::Programs& programs;
    DrawCounts& counts;

    [[nodiscard]] bool casts_shadows() const { return settings.shadows.enabled && to_sun.z > 0; }

    /// Sets the uniforms of view.glsl.
    void bind_view(gl::Program& program) const;

    /// Runs the program in use on every pixel of the bound target.
    void cover_target() const;
};

}  // namespace sunfield
