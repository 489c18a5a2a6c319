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

    /// Uploads the scene's mask of built-up land.
    void load_streets(const Scene& scene);

    /// Paints the cover again, after its shapes have changed.
    void repaint_cover();

    /// Chooses the layers, and updates the terrain's shade and the cover. Call this once for each picture.
    void prepare(const Frame& frame);

    /// Returns the preprocessor switches of land.glsl and terrain.glsl.
    [[nodiscard]] const gl::Defines& defines() const { return defines_; }

    /// Sets the uniforms of land.glsl, or of bare_ground.glsl for a site with no landscape.
    void bind(const Frame& frame, gl::Program& program) const;

    /// Sets only the uniforms of terrain.glsl.
    void bind_terrain(const Frame& frame, gl::Program& program) const;

    /// Returns the layers' textures. They are made on demand, because distant views do not need them.
    [[nodiscard]] const GroundTextures& textures(const Settings& settings);

    [[nodiscard]] const std::vector<GroundLayer>& layers() const { return layers_; }
    /// Returns null if the site has no land cover.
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

/// Returns each side of the base as its outward normal and its distance from the view's anchor.
[[nodiscard]] std::vector<glm::vec3> sides_of_base(const Frame& frame);

}  // namespace sunfield
