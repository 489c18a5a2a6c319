#pragma once

#include <array>

#include "material/prop_models.h"
#include "render/frame.h"
#include "render/needed_part.h"

namespace sunfield {

/// Draws the scene's props as instances of a few models, without those that are too small to see.
class PropMeshes {
public:
    explicit PropMeshes(const Scene& scene);

    /// The camera or the light that the props are drawn for.
    struct Viewer {
        glm::dmat4 clip_from_world;
        double texel_m = 0;         ///< The size of a shadow map's texel, or 0 for a camera.
        double least_pixels = 0.3;  ///< A prop that is thinner than this is left out.
        bool wants_parts_of_buildings = true;
        Box2 needed = whole_target();  ///< The part of the target that will be read.
    };

    /// Draws the props with the program in use, whose vertex shader is prop.vert.glsl.
    void draw(const Frame& frame, gl::Program& program, const Viewer& viewer) const;

private:
    static constexpr auto kinds = static_cast<std::size_t>(PropKind::count);

    struct Model {
        gl::VertexArray layout;
        gl::Buffer vertices;
        gl::Buffer indices;
        std::array<std::size_t, 2> triangles{};  ///< The numbers in the coarse model and in the fine one.
        float boldness = 1;
    };

    std::vector<Model> models_;
    gl::Buffer instances_;
};

}  // namespace sunfield
