#pragma once

#include <optional>

#include "render/land/cover_maps.h"
#include "render/land/ground_textures.h"
#include "render/land/terrain_maps.h"

namespace sunfield {

/// What every pass needs to know of the ground: its height, its cover, and which layer shows where.
class Ground {
public:
    explicit Ground(const Scene& scene);

    /// Call once for each picture.
    void prepare(const Frame& frame);

    /// The switches of land.glsl and terrain.glsl.
    [[nodiscard]] const gl::Defines& defines() const { return defines_; }

    /// Sets the uniforms of land.glsl, or of bare_ground.glsl for a site with no landscape.
    void bind(const Frame& frame, gl::Program& program) const;

    /// Sets only those of terrain.glsl.
    void bind_terrain(const Frame& frame, gl::Program& program) const;

    /// Makes the layers' textures, which distant views do without.
    [[nodiscard]] const GroundTextures& textures(const Settings& settings);

    [[nodiscard]] const std::vector<GroundLayer>& layers() const { return layers_; }
    [[nodiscard]] const CoverMaps* cover() const { return cover_ ? &*cover_ : nullptr; }

private:
    void bind_layers(const Frame& frame, gl::Program& program) const;

    gl::Texture streets_;
    gl::Texture noise_;
    gl::Texture photo_;
    gl::Texture mask_;
    std::optional<TerrainMaps> terrain_;
    std::optional<CoverMaps> cover_;
    GroundTextures textures_;
    std::vector<GroundLayer> layers_;
    gl::Defines defines_;
};

}  // namespace sunfield
