#pragma once

#include "render/buildings/lod.h"
#include "render/buildings/material_tables.h"
#include "render/buildings/texture_atlas.h"
#include "render/frame.h"

namespace sunfield {

/// What buildings look like: their colours, windows and image, and the light that they give off.
class Facades {
public:
    /// `atlas` holds the textures of models, or is null. It must stay alive.
    Facades(const Scene& scene, const Presentation& presentation, const TextureAtlas* atlas);

    /// Decides which effects are on, and updates their textures. Call this once for each picture.
    void prepare(const Frame& frame);

    /// Selects and sets up the program that draws buildings. With `in_front`, it draws only what lies behind
    /// those surfaces, for depth peeling.
    gl::Program& use(const Frame& frame, const gl::Texture* in_front, FacadeDetail detail) const;

    /// Sets the uniforms with which props take their buildings' colours, and lamps shine.
    void bind_for_props(const Frame& frame, gl::Program& program) const;

    /// Returns a texture of noise, which exists if the scene has any decoration or bridge.
    [[nodiscard]] const gl::Texture& noise() const { return noise_; }

    /// Returns the level of detail that serves a tile that asks for `wanted`. Lit windows are never plain,
    /// because they show from any distance.
    [[nodiscard]] FacadeDetail possible(FacadeDetail wanted) const {
        if (wanted == FacadeDetail::plain && windows_ && !lit_) {
            return wanted;
        }
        return wanted != FacadeDetail::full && is_dressed_ ? FacadeDetail::flat : FacadeDetail::full;
    }

    /// Returns whether buildings are translucent, in which case they are drawn by depth peeling.
    [[nodiscard]] bool are_see_through() const { return see_through_; }

    /// Returns whether a model's glass may be in the picture, in which case what lies behind it is drawn as a
    /// second layer.
    [[nodiscard]] bool show_glass() const { return shows_glass_; }

    /// Returns whether any glow or the light band is on.
    [[nodiscard]] bool glow() const { return glow_; }

    /// Returns whether the program writes a second output, which holds emitted light and opacity.
    [[nodiscard]] bool emit() const { return glow_ || lit_ || see_through_ || shows_glass_; }

    [[nodiscard]] bool have_windows() const { return windows_; }

private:
    void light_rooms(float share);

    const TextureAtlas* atlas_;
    std::vector<Box3> glazed_;  ///< The bounds of the tiles that have glass.
    MaterialTables materials_;
    gl::Texture image_;
    gl::Texture rooms_;
    gl::Texture noise_;
    float rooms_share_ = -1;
    bool any_colored_ = false;
    bool any_glowing_ = false;
    bool any_shells_ = false;
    bool image_has_holes_ = false;

    ColorMode mode_ = ColorMode::solid;
    bool windows_ = false;
    bool is_dressed_ = false;
    bool lit_ = false;
    bool glow_ = false;
    bool see_through_ = false;
    bool shows_glass_ = false;
    bool is_by_building_ = false;
};

}  // namespace sunfield
