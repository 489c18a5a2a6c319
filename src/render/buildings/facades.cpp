#include "render/buildings/facades.h"

#include <glm/packing.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.h"
#include "material/patterns.h"

namespace sunfield {
namespace {

constexpr int rooms_side = 256;

void set_colors(gl::Program& program, const Frame& frame) {
    const BuildingSettings& buildings = frame.settings.buildings;
    program.set("u_roughness", buildings.roughness);
    program.set("u_metalness", buildings.metalness);
    program.set("u_opacity", buildings.opacity);
    // This gain makes a sunlit roof show exactly the colour that the legend does.
    const Daylight& light = frame.daylight;
    const glm::vec3 on_roof = light.sun * static_cast<float>(light.to_sun.z) + light.sky_on_level_ground();
    program.set("u_styled_gain", std::numbers::pi_v<float> / glm::max(on_roof, std::numbers::pi_v<float>));
}

void set_glows(gl::Program& program, const Settings& settings) {
    const auto shift = static_cast<float>(std::exp2(settings.picture.exposure_ev));
    const auto light = [&](const auto& effect) {
        return effect.color.linear() * static_cast<float>(effect.enabled ? shift * effect.strength : 0);
    };
    const BandSettings& band = settings.band;
    const double centre = 2 * std::abs(glm::fract(0.35 * band.speed * settings.elapsed_s) - 0.5);
    program.set("u_top_glow", glm::vec4(light(settings.top_glow), 5 * settings.top_glow.fading));
    program.set("u_bottom_glow", glm::vec4(light(settings.bottom_glow), 5 * settings.bottom_glow.fading));
    program.set("u_band_color", light(band));
    program.set("u_band",
                glm::vec4(centre, 1 / band.width, band.falloff == Falloff::quadratic, band.min_height_m));
    program.set(
        "u_glow",
        glm::vec3(settings.glow.reference == HeightReference::fixed ? 1 / settings.glow.reference_m : 0,
                  settings.glow.roofs, shift));
}

}  // namespace

Facades::Facades(const Scene& scene, const Presentation& presentation, const TextureAtlas* atlas)
    : atlas_(atlas), any_shells_(std::ranges::any_of(scene.tiles, &Tile::is_shells)) {
    for (const Tile& tile : scene.tiles) {
        if (tile.has_glass()) {
            glazed_.push_back(tile.bounds);
        }
    }
    for (std::size_t i = 0; i < scene.buildings.size(); ++i) {
        const Appearance& appearance = presentation.appearance_of(scene, i);
        any_colored_ = any_colored_ || appearance.wall || appearance.roof;
        any_glowing_ = any_glowing_ || appearance.glow.hex != 0;
    }
    if (scene.is_decorated || !scene.ribbons.empty()) {
        noise_.allocate(GL_RGBA8, glm::ivec2(pattern_side), GL_LINEAR_MIPMAP_NEAREST);
        noise_.upload(GL_RGBA, GL_UNSIGNED_BYTE, make_noise().data());
        noise_.repeat_with_mipmaps();
    }
    const std::vector<glm::u8vec4>& image = scene.land.images.facade;
    if (!image.empty()) {
        image_.allocate(GL_SRGB8_ALPHA8, glm::ivec2(LayerImages::side), GL_LINEAR_MIPMAP_LINEAR);
        image_.upload(GL_RGBA, GL_UNSIGNED_BYTE, image.data());
        image_.repeat_with_mipmaps();
        image_has_holes_ = std::ranges::any_of(image, [](glm::u8vec4 texel) { return texel.a < 255; });
    }
}

void Facades::prepare(const Frame& frame) {
    const Settings& settings = frame.settings;
    const bool shown = settings.pass == Pass::color && !frame.scene.tiles.empty();
    mode_ =
        settings.facades.mode == ColorMode::automatic ? ColorMode::texture_opacity : settings.facades.mode;
    mode_ = shown && image_.size().x > 0 ? mode_ : ColorMode::solid;
    windows_ = shown && settings.facades.windows && mode_ == ColorMode::solid;
    is_dressed_ = windows_ && frame.scene.is_decorated;
    lit_ = windows_ && frame.daylight.lights * settings.lights.windows > 0;
    glow_ = shown && (settings.top_glow.enabled || settings.bottom_glow.enabled || settings.band.enabled ||
                      any_glowing_);
    see_through_ =
        shown && (settings.buildings.opacity < 1 || (mode_ == ColorMode::texture && image_has_holes_));
    // A study's colours on glass must be those of the legend, so then glass is opaque.
    shows_glass_ =
        shown && !frame.presentation.overlay.exists() && std::ranges::any_of(glazed_, [&](const Box3& box) {
            return Frustum(frame.view.whole().clip_from_world(0.01, 1e6)).may_show(box);
        });
    is_by_building_ = windows_ || glow_ || (shown && (any_colored_ || frame.scene.is_decorated));
    MaterialSettings materials(settings);
    materials.windows = windows_;
    materials_.update(frame, {materials, is_by_building_, windows_ || glow_});
    if (lit_) {
        light_rooms(frame.daylight.lit_share * std::sqrt(frame.daylight.lights));
    }
}

// Each room comes on when the lit fraction passes its own threshold, and neighbours on a floor often share
// one. Mipmaps of the result keep distant windows steady.
void Facades::light_rooms(float share) {
    if (std::exchange(rooms_share_, share) == share) {
        return;
    }
    Random random(3);
    std::vector<glm::u8vec2> rooms(std::size_t{rooms_side} * rooms_side);
    double turn = 0;
    double coolness = 0;
    for (glm::u8vec2& room : rooms) {
        if (random.chance(0.2)) {
            turn = random.between(0, 1);
            coolness = glm::smoothstep(0.55, 1.0, random.between(0, 1));
        }
        const double own_turn = random.chance(0.35) ? random.between(0, 1) : turn;
        const double on = std::clamp((1.02 * share - own_turn) / 0.02, 0.0, 1.0);
        const double brightness = 255 * on * (0.18 + 0.82 * std::pow(random.between(0, 1), 2));
        room = glm::round(brightness * glm::dvec2(1 - coolness, coolness));
    }
    rooms_.allocate(GL_RG8, glm::ivec2(rooms_side), GL_LINEAR_MIPMAP_LINEAR);
    rooms_.upload(GL_RG, GL_UNSIGNED_BYTE, rooms.data());
    rooms_.repeat_with_mipmaps();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void Facades::bind_for_props(const Frame& frame, gl::Program& program) const {
    const LightSettings& lights = frame.settings.lights;
    materials_.bind(program);
    program.set("u_noise", noise_);
    program.set("u_lantern", lights.street_color.linear() *
                                 static_cast<float>(14 * frame.daylight.lights * lights.streets *
                                                    std::exp2(frame.settings.picture.exposure_ev)));
}

gl::Program& Facades::use(const Frame& frame, const gl::Texture* in_front, FacadeDetail detail) const {
    const bool plain = detail == FacadeDetail::plain;
    const Settings& settings = frame.settings;
    const FacadeSettings& facades = settings.facades;
    gl::Program& program = frame.programs.use("building.vert.glsl", "building.frag.glsl",
                                              {{"BY_BUILDING", is_by_building_},
                                               {"WINDOWS", windows_ && !plain},
                                               {"MEAN_WINDOWS", plain},
                                               {"DECORATED", frame.scene.is_decorated},
                                               {"DRESSED", is_dressed_ && !plain},
                                               {"FLAT", detail == FacadeDetail::flat},
                                               {"ROOFS", detail == FacadeDetail::roofs},
                                               {"LIT", lit_},
                                               {"GLOW", glow_},
                                               {"EMISSION", emit()},
                                               {"IMAGE", mode_ != ColorMode::solid},
                                               {"SHELLS", any_shells_},
                                               {"MODEL_PAINT", atlas_ != nullptr},
                                               {"HOLES", atlas_ != nullptr && atlas_->has_holes()},
                                               {"PEEL", in_front != nullptr}});
    set_colors(program, frame);
    set_glows(program, settings);
    materials_.bind(program);
    program.set("u_noise", noise_);
    program.set("u_rays", glm::mat3(frame.view.ray_directions()));
    program.set("u_to_sun", glm::vec3(frame.daylight.to_sun));
    program.set("u_rooms", rooms_);
    program.set("u_room_light", settings.lights.window_color.linear() *
                                    static_cast<float>(frame.daylight.lights * settings.lights.windows *
                                                       std::exp2(settings.picture.exposure_ev)));
    program.set("u_image", image_);
    program.set("u_image_style", glm::vec4(1 / facades.tile_m.from, 1 / facades.tile_m.to,
                                           mode_ == ColorMode::mix ? 0.55 : 1, mode_ == ColorMode::texture));
    if (atlas_ != nullptr) {
        program.set("u_atlas", atlas_->texture());
        program.set("u_clearness", shows_glass_ ? 1.0 : 0.0);
    }
    if (in_front != nullptr) {
        program.set("u_in_front", *in_front);
    }
    return program;
}

}  // namespace sunfield
