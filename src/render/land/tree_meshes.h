#pragma once

#include <map>

#include "render/frame.h"
#include "render/needed_part.h"

namespace sunfield {

/// Draws the scene's trees as instances of a few models, each tree with as many leaves as its size in the
/// target calls for.
class TreeMeshes {
public:
    explicit TreeMeshes(const Scene& scene);

    /// The camera or the light that the trees are drawn for.
    struct Viewer {
        glm::dmat4 clip_from_world;
        glm::dvec4 place;    ///< The viewer's position, or with w = 0 the direction to a viewer at infinity.
        glm::dvec2 texel_m;  ///< The size of a pixel at the viewer, and its growth per metre of distance.
        double leaf_texels;  ///< The area that a leaf should cover, in pixels.
        Box2 needed = whole_target();  ///< The part of the target that will be read.
    };

    /// Draws the trees with tree.vert.glsl and the named fragment shader.
    void draw(const Frame& frame, std::string_view fragment, const Viewer& viewer) const;

private:
    struct Part {
        gl::VertexArray layout;
        gl::Buffer vertices;
    };
    struct Model {
        Part leaves;
        Part limbs;
        int limb_count = 0;
        glm::vec2 heart_outline{0};
    };

    std::map<int, Model> models_;
    gl::Buffer leaf_indices_;
    gl::Buffer limb_indices_;
    gl::Buffer instances_;
};

}  // namespace sunfield
