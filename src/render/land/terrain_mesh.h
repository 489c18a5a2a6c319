#pragma once

#include "render/frame.h"

namespace sunfield {

/// Draws the terrain by CDLOD, as copies of one square patch whose size doubles with distance and whose
/// vertices morph into those of the next size: Strugar, "Continuous Distance-Dependent Level of Detail"
/// (2009).
class TerrainMesh {
public:
    TerrainMesh();

    /// Draws the patches in view. `program` must use terrain.vert.glsl.
    void draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world) const;

private:
    gl::VertexArray layout_;
    gl::Buffer indices_;
};

/// Returns the greatest distance from the eye at which terrain can show above the horizon.
[[nodiscard]] double terrain_reach_m(const Landscape& land, glm::dvec3 eye);

}  // namespace sunfield
