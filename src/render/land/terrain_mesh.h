#pragma once

#include "render/frame.h"

namespace sunfield {

/// Draws the terrain as copies of one square patch, whose size doubles with distance and whose vertices slide
/// into those of the next size: Strugar, "Continuous Distance-Dependent Level of Detail" (2009).
class TerrainMesh {
public:
    TerrainMesh();

    /// `program` is made from terrain.vert.glsl.
    void draw(const Frame& frame, gl::Program& program, const glm::dmat4& clip_from_world) const;

private:
    gl::VertexArray layout_;
    gl::Buffer indices_;
};

/// How far from the eye the last terrain can show above the horizon.
[[nodiscard]] double terrain_reach_m(const Landscape& land, glm::dvec3 eye);

}  // namespace sunfield
