#pragma once

#include <cstddef>
#include <memory>

#include "render/draw_counts.h"
#include "render/gl/program.h"
#include "render/selection.h"
#include "scene/presentation.h"
#include "settings/settings.h"
#include "view/camera.h"
#include "view/daylight.h"

namespace sunfield {

/// Rectangles of a target, each as its lower left corner (xy) and its size (zw).
using PixelBoxes = std::vector<glm::ivec4>;

/// The inputs that every pass is given to draw one sample of one tile of a picture.
struct Frame {
    const Scene& scene;
    const Presentation& presentation;
    const Settings& settings;
    const Daylight& daylight;
    View view;
    glm::dvec3 to_sun;  ///< The direction to the point of the sun's disc that lights this sample.
    int sample;
    gl::Programs& programs;
    DrawCounts& counts;
    bool is_prepass = false;  ///< True for a plainer picture that only feeds reflections or bloom.
    const Selection* selection = nullptr;
    bool is_draft = false;  ///< See `Shot::is_draft`.
    bool are_trees_bare = false;
    std::shared_ptr<const PixelBoxes> covered{};  ///< If this is set, `cover_target` draws only these.
    /// The width of the final picture's pixels, in those of this view. Patterns fade by the final ones.
    double final_pixel = 1;

    [[nodiscard]] bool casts_shadows() const { return settings.shadows.enabled && to_sun.z > 0; }

    [[nodiscard]] bool has_casters() const { return casts_shadows() && !scene.standing.empty(); }

    [[nodiscard]] Transparency transparency() const {
        return is_prepass ? Transparency::none : settings.picture.transparent;
    }

    /// Sets the uniforms of view.glsl.
    void bind_view(gl::Program& program) const;

    /// Sets the matrices of a vertex shader whose positions are measured from `origin`.
    void bind_projection(gl::Program& program, const glm::dmat4& clip_from_world, glm::dvec3 origin) const;

    /// Returns the scale (xy) and offset (zw) that map metres from the view's anchor to 0..1 across a box.
    [[nodiscard]] glm::vec4 window_of(const Box2& box) const;

    /// Sets the uniform of wind.glsl.
    void bind_wind(gl::Program& program) const;

    /// Runs the program in use on every pixel of the bound target, or only where its depth buffer is clear.
    void cover_target(bool behind_all = false) const;

    /// Draws `count` triangles from the start of the bound index buffer, and adds them to `counts`.
    void draw_triangles(std::size_t count, GLenum index_type, std::size_t instances = 1) const;
};

}  // namespace sunfield
