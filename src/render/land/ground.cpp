#include "render/land/ground.h"

#include <algorithm>
#include <cmath>

#include "material/patterns.h"

namespace sunfield {
namespace {

void load_image(gl::Texture& texture, GLenum format, const Grid<glm::u8vec4>& image) {
    if (!image.values.empty()) {
        texture.allocate(format, image.size, GL_LINEAR_MIPMAP_LINEAR);
        texture.upload(GL_RGBA, GL_UNSIGNED_BYTE, image.values.data());
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

/// Returns the start and the gain of a linear ramp, which may run either way, or be a step.
glm::dvec2 ramp(double from, double to) {
    return {from, 1 / (std::abs(to - from) < 1e-6 ? 1e-6 : to - from)};
}

/// Returns what decides where a layer shows, as land.glsl unpacks it.
int kind_of(const LayerSettings& layer, GroundView view, bool has_relief) {
    const bool by_height =
        layer.mask != MaskChannel::none || (layer.rule != LayerRule::none && layer.rule != LayerRule::slope);
    const bool by_slope = layer.rule != LayerRule::none && layer.rule != LayerRule::height;
    LayerRule rule = layer.rule == LayerRule::any ? LayerRule::any : LayerRule::all;
    if (!has_relief && !layer.height_m && !layer.slope_deg && layer.mask == MaskChannel::none) {
        rule = LayerRule::none;  // The automatic ranges hold no level ground.
    } else if (view == GroundView::height || !by_slope) {
        rule = by_height ? LayerRule::height : LayerRule::none;
    } else if (view == GroundView::slope || !by_height) {
        rule = LayerRule::slope;
    }
    return static_cast<int>(rule) + 8 * static_cast<int>(layer.mask) + 64 * static_cast<int>(layer.cover);
}

}  // namespace

Ground::Ground(const Scene& scene) : textures_(scene.land.images) {
    load_streets(scene);
    if (!scene.land.exists()) {
        return;
    }
    terrain_.emplace(scene.land);
    if (scene.land.has_cover()) {
        cover_.emplace(scene.land, scene.base);
    }
    noise_.allocate(GL_RGBA8, glm::ivec2(pattern_side), GL_LINEAR_MIPMAP_NEAREST);
    noise_.upload(GL_RGBA, GL_UNSIGNED_BYTE, make_noise().data());
    noise_.repeat_with_mipmaps();
    load_image(photo_, GL_SRGB8_ALPHA8, scene.land.images.photo);
    load_image(mask_, GL_RGBA8, scene.land.images.mask);
}

void Ground::load_streets(const Scene& scene) {
    streets_.allocate(GL_R8, scene.streets.size, GL_LINEAR);
    streets_.upload(GL_RED, GL_UNSIGNED_BYTE, scene.streets.values.data());
}

void Ground::repaint_cover() {
    if (cover_) {
        cover_->repaint();
    }
}

void Ground::prepare(const Frame& frame) {
    const Landscape& land = frame.scene.land;
    const Settings& settings = frame.settings;
    const bool shades = land.terrain.has_relief && frame.casts_shadows();
    defines_ = {{"LANDSCAPE", land.exists()},
                {"RELIEF", land.terrain.has_relief},
                {"ONE_TERRAIN_GRID", land.terrain.levels.size() == 1},
                {"TERRAIN_SHADE", shades},
                {"STANDING", !frame.scene.standing.empty()},
                {"PLANTS", land.exists() || !frame.scene.groves.empty()},
                {"WATER", land.has_water},
                {"COVER", land.has_cover()},
                {"DECORATED", frame.scene.is_decorated},
                {"CUT", !frame.scene.base.outline.empty()}};
    if (!terrain_) {
        return;
    }
    layers_ = ground_layers(frame.scene, settings);
    const bool masked = std::ranges::any_of(
        layers_, [](const GroundLayer& layer) { return layer.settings.mask != MaskChannel::none; });
    const bool ragged = settings.blend.ragged > 0 && layers_.size() > 1;
    defines_.insert(defines_.end(), {{"LAYERS", layers_.size()},
                                     {"MASK", masked && !land.images.mask.values.empty()},
                                     {"PHOTO", !land.images.photo.values.empty()},
                                     {"NOISE", ragged || land.has_water || settings.ground.variation > 0 ||
                                                   settings.blend.break_tiling}});
    static constexpr std::array<const char*, layer_names.size()> kinds{
        "KIND_0", "KIND_1", "KIND_2", "KIND_3", "KIND_4",  "KIND_5",
        "KIND_6", "KIND_7", "KIND_8", "KIND_9", "KIND_10", "KIND_11"};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        defines_.emplace_back(kinds.at(i),
                              i < layers_.size()
                                  ? kind_of(layers_[i].settings, settings.blend.view, land.terrain.has_relief)
                                  : 0);
    }
    if (shades) {
        terrain_->cast_shade(frame.daylight.to_sun);
    }
    if (cover_) {
        cover_->follow(frame.view);
    }
}

const GroundTextures& Ground::textures(const Settings& settings) {
    textures_.update(layers_, settings.blend.view == GroundView::checker);
    return textures_;
}

std::vector<glm::vec3> sides_of_base(const Frame& frame) {
    const Ring& outline = frame.scene.base.outline;
    std::vector<glm::vec3> sides;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 along = outline[(i + 1) % outline.size()] - outline[i];
        const glm::dvec2 out = glm::dvec2(along.y, -along.x) / std::max(glm::length(along), 1e-9);
        sides.emplace_back(out, glm::length(along) < 1e-3
                                    ? 1e9
                                    : glm::dot(out, outline[i] - glm::dvec2(frame.view.anchor())));
    }
    return sides;
}

void Ground::bind_terrain(const Frame& frame, gl::Program& program) const {
    program.set("u_anchor", glm::vec2(frame.view.anchor()));
    program.set("u_tangent_point",
                glm::vec2(frame.scene.land.terrain.tangent_point - glm::dvec2(frame.view.anchor())));
    if (terrain_) {
        terrain_->bind(frame, program);
    }
}

void Ground::bind(const Frame& frame, gl::Program& program) const {
    const Settings& settings = frame.settings;
    bind_terrain(frame, program);
    program.set("u_streets", streets_);
    program.set("u_streets_window", frame.window_of(frame.scene.streets.box()));
    program.set("u_ground_variation", settings.ground.variation);
    program.set("u_land_color", settings.ground.color.linear());
    program.set("u_street_color", settings.ground.street_color.linear());
    if (!terrain_) {
        return;
    }
    const SiteImages& images = frame.scene.land.images;
    program.set("u_noise", noise_);
    program.set("u_mask", mask_);
    program.set("u_mask_window", frame.window_of(images.mask.box()));
    program.set("u_photo", photo_);
    program.set("u_photo_window", frame.window_of(images.photo.box()));
    program.set("u_photo_style", glm::vec3(images.photo.cell_m, settings.blend.photo == PhotoMode::tint,
                                           settings.blend.photo_brightness));
    if (cover_) {
        cover_->bind(frame, program);
    }
    bind_layers(frame, program);
}

void Ground::bind_layers(const Frame& frame, gl::Program& program) const {
    const Settings& settings = frame.settings;
    std::map<std::string, std::vector<glm::vec4>> arrays;
    for (const GroundLayer& layer : layers_) {
        const LayerSettings& own = layer.settings;
        const auto level_at = [](double slope_deg) { return std::cos(glm::radians(slope_deg)); };
        const bool shifts =
            settings.blend.break_tiling && own.pattern != Pattern::paving && own.pattern != Pattern::checker;
        arrays["u_layer_mean"].push_back(textures_.mean_of(layer));
        arrays["u_layer_ramps"].emplace_back(
            ramp(layer.height_m.from, layer.height_m.to),
            ramp(level_at(layer.slope_deg.from), level_at(layer.slope_deg.to)));
        arrays["u_layer_key"].emplace_back(Srgb{key_colors.at(layer.slot)}.linear(), 1);
        arrays["u_layer_tile"].emplace_back(1 / own.tile_m.from, 1 / own.tile_m.to, own.bumps, shifts);
    }
    for (const auto& [name, values] : arrays) {
        program.set(name.c_str(), values);
    }
    const Landscape& land = frame.scene.land;
    program.set("u_ragged",
                glm::vec2(0.045 * land.extent.size().z, 1) * static_cast<float>(settings.blend.ragged));
    program.set("u_tree_line", tree_line_m(frame.scene, settings));
    program.set("u_grass_is_base",
                layers_.front().slot == static_cast<std::size_t>(LayerSlot::grass) ? 1.0 : 0.0);
    program.set("u_data_cell", land.terrain.has_relief ? land.terrain.data_cell_m : 0);
}

}  // namespace sunfield
