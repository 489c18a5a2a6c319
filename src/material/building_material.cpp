#include "material/building_material.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>

namespace sunfield {
namespace {

using glm::vec3;

/// Returns four random numbers from 0 to 1.
glm::vec4 hash(std::uint32_t key) {
    key = (key ^ key >> 15U) * 0x9E3779B1U;
    key = (key ^ key >> 13U) * 0x85EBCA77U;
    return glm::unpackUnorm4x8(key ^ key >> 16U);
}

/// Varies a colour by two random numbers. Most buildings stay near it; a few go toward brick, and a few
/// toward slate.
vec3 tinted(vec3 color, float hue, float shade, float variation) {
    const float warm = glm::smoothstep(0.55F, 1.F, hue);
    const float cool = 1 - glm::smoothstep(0.F, 0.3F, hue);
    const vec3 cast = 1.F - warm * warm * vec3(0.08, 0.36, 0.52) - cool * vec3(0.30, 0.18, 0);
    return color * glm::mix(vec3(1), cast * (1.08F - 0.3F * shade * shade), variation);
}

/// Chooses a wall's material. Where nothing states it, a taller building is likelier to be glass.
WallMaterial wall_material(const Appearance& appearance, FacadeStyle style, float whole_top_m, float u) {
    if (style != FacadeStyle::automatic) {
        return static_cast<WallMaterial>(style);
    }
    if (appearance.material != WallMaterial::unknown) {
        return appearance.material;
    }
    const float glass = 0.55F * glm::smoothstep(22.F, 130.F, whole_top_m);
    if (u < glass) {
        return WallMaterial::glass;
    }
    return u < glass + 0.1F + 0.2F * glm::smoothstep(10.F, 50.F, whole_top_m) ? WallMaterial::concrete
                                                                              : WallMaterial::masonry;
}

WindowStyle window_style(WallMaterial wall, float u) {
    if (wall == WallMaterial::concrete) {
        return u < 0.35F ? WindowStyle::ribbons : u < 0.7F ? WindowStyle::strips : WindowStyle::grid;
    }
    return wall == WallMaterial::glass ? WindowStyle::curtain_wall : WindowStyle::punched;
}

/// Gives the material its windows, and suits its wall's colour to them unless that is the building's own.
void add_windows(glm::vec4 color_dice, glm::vec4 window_dice, bool has_own_color,
                 const MaterialSettings& settings, BuildingMaterial& material) {
    const float variation = settings.variation;
    material.window_style = window_style(material.wall, window_dice.w);
    material.window = usual_window(material.window_style);
    material.window_cell_m =
        settings.window_cell_m *
        (1.F + variation * glm::vec2(0.5F * (window_dice.y - 0.5F), 0.25F * (window_dice.z - 0.2F)));
    material.glass_color = 0.36F * settings.glass;
    if (material.wall == WallMaterial::glass) {
        const vec3 hue = glm::mix(vec3(0.55, 0.85, 1.15), vec3(1.05, 1.1, 0.95), color_dice.z) *
                         (0.5F + 0.9F * color_dice.w);
        material.glass_color =
            has_own_color ? 0.55F * material.wall_albedo : settings.glass * glm::mix(vec3(1), hue, variation);
        material.wall_albedo = has_own_color ? material.wall_albedo : 0.4F * settings.wall;
    } else if (material.wall == WallMaterial::masonry) {
        material.window.width += 0.14F * (window_dice.w - 0.5F);
    } else if (!has_own_color) {
        material.wall_albedo = glm::mix(material.wall_albedo, 0.85F * settings.wall, 0.6F * variation);
    }
}

void dress_roof(const Dress& dress, const MaterialSettings& settings, const MaterialSettings& usual,
                BuildingMaterial& material) {
    const glm::vec3 own_flat_albedo = material.flat_roof_albedo;
    const bool is_flat = dress.roofing == Roofing::membrane;
    if (is_flat ? settings.flat_roof == usual.flat_roof : settings.pitched_roof == usual.pitched_roof) {
        material.flat_roof_albedo = dress.roof.linear();
        material.pitched_roof_albedo = dress.roof.linear();
    }
    // A roof that decoration has pitched keeps the colour that the user gave it as a flat one.
    if (settings.flat_roof != usual.flat_roof && settings.pitched_roof == usual.pitched_roof) {
        material.flat_roof_albedo = material.pitched_roof_albedo = own_flat_albedo;
    }
}

}  // namespace

WindowShape usual_window(WindowStyle style) {
    constexpr auto shapes = std::to_array<WindowShape>({{0, 0, 0},
                                                        {0.45F, 0.27F, 0.53F},
                                                        {0.96F, 0.36F, 0.44F},
                                                        {0.52F, 0.08F, 0.84F},
                                                        {0.72F, 0.26F, 0.56F},
                                                        {0.97F, 0.02F, 0.96F}});
    return shapes.at(static_cast<std::size_t>(style));
}

MaterialSettings::MaterialSettings(const Settings& settings)
    : wall(settings.buildings.color.linear()),
      flat_roof(settings.buildings.roof_color.linear()),
      pitched_roof(settings.roofs.color.linear()),
      glass(settings.facades.glass_color.linear()),
      window_cell_m(settings.facades.bay_m, settings.facades.storey_m),
      variation(static_cast<float>(settings.buildings.variation)),
      seed(settings.render.seed),
      style(settings.facades.style),
      own_colors(settings.buildings.own_colors),
      windows(settings.facades.windows) {}

glm::vec3 BuildingMaterial::roof_albedo(float normal_z) const {
    constexpr float flat_normal_z = 0.97F;  // A roof that slopes by more than 14 degrees is pitched.
    return std::abs(normal_z) < flat_normal_z ? pitched_roof_albedo : flat_roof_albedo;
}

BuildingMaterial building_material(const Appearance& appearance, std::uint8_t tint, float whole_top_m,
                                   const MaterialSettings& settings) {
    const std::uint32_t key = tint + 256 * settings.seed;
    const glm::vec4 dice = hash(key);
    const glm::vec4 window_dice = hash(key + 7777777);
    BuildingMaterial material{.wall = wall_material(appearance, settings.style, whole_top_m, window_dice.x),
                              .wall_albedo = tinted(settings.wall, dice.x, dice.y, settings.variation),
                              .flat_roof_albedo = tinted(settings.flat_roof, glm::mix(dice.x, dice.z, 0.25F),
                                                         dice.w, settings.variation),
                              .pitched_roof_albedo = tinted(settings.pitched_roof, 0.15F + 0.7F * dice.z,
                                                            dice.w, settings.variation),
                              .shows_paint = settings.own_colors};
    const bool shows_own = appearance.is_styled || settings.own_colors;
    if ((shows_own || appearance.is_marked) && appearance.roof) {
        material.flat_roof_albedo = material.pitched_roof_albedo = appearance.roof->linear();
        material.shows_paint = false;
    }
    if (shows_own && appearance.wall) {
        material.wall_albedo = appearance.wall->linear();
    }
    if (settings.windows && material.wall != WallMaterial::blank) {
        add_windows(dice, window_dice, shows_own && appearance.wall, settings, material);
    }
    if (appearance.is_styled) {
        // The colour stands for data, so the windows are only a darker shade of it.
        material.glass_color = 0.6F * material.wall_albedo;
    }
    return material;
}

BuildingMaterial dressed(BuildingMaterial material, const Dress& dress, const Appearance& appearance,
                         const MaterialSettings& settings) {
    struct Openings {
        WindowShape window;
        glm::vec2 cell;  ///< Factors for the width of a bay and the height of a storey.
    };
    // There is a row for each FacadeKind.
    constexpr auto openings = std::to_array<Openings>({{{}, {1, 1}},
                                                       {{0.5F, 0.3F, 0.48F}, {1, 0.93}},
                                                       {{0.43F, 0.24F, 0.55F}, {0.97, 1.1}},
                                                       {{0.36F, 0.33F, 0.46F}, {1.1, 0.86}},
                                                       {{0.72F, 0.6F, 0.2F}, {1.7, 1}},
                                                       {{0.26F, 0.3F, 0.52F}, {1.7, 1}},
                                                       {{0.84F, 0, 0.84F}, {1, 1}},
                                                       {{}, {1, 1}}});
    static const MaterialSettings usual{Settings()};
    const bool is_varied = settings.variation > 0 && !appearance.is_styled;
    const bool has_own_wall = appearance.wall && (settings.own_colors || appearance.is_styled);
    if (dress.facade != FacadeKind::usual && settings.style == FacadeStyle::automatic) {
        const Openings& own = openings.at(static_cast<std::size_t>(dress.facade));
        if (material.wall == WallMaterial::glass) {
            material.wall_albedo = has_own_wall ? material.wall_albedo : settings.wall;
        }
        material.wall = WallMaterial::masonry;
        material.window = settings.windows ? own.window : WindowShape();
        material.window_style = material.window.width > 0 ? WindowStyle::punched : WindowStyle::none;
        material.window_cell_m = settings.window_cell_m * own.cell;
        material.glass_color = appearance.is_styled ? 0.6F * material.wall_albedo : 0.36F * settings.glass;
    }
    if (is_varied && !has_own_wall && material.wall != WallMaterial::glass && settings.wall == usual.wall) {
        material.wall_albedo = dress.wall.linear();
    }
    if (is_varied && !appearance.is_marked && !(appearance.roof && settings.own_colors)) {
        dress_roof(dress, settings, usual, material);
    }
    return material;
}

glm::vec2 windows_in_wall(glm::vec2 size_m, const BuildingMaterial& material, const SceneBuilding& building) {
    if (material.window_style == WindowStyle::none) {
        return {0, 0};
    }
    constexpr glm::vec2 corners_and_parapet_m(0.6, 0.5);
    glm::vec2 cell_m = material.window_cell_m;
    if (const float storeys = building.appearance.storeys; storeys > 0) {
        cell_m.y =
            std::clamp((size_m.y > 0.6F * building.top_m ? size_m.y : building.top_m) / storeys, 2.4F, 7.F);
    }
    return glm::floor(glm::max(size_m - corners_and_parapet_m, 0.F) / cell_m + glm::vec2(0.35, 0.5));
}

}  // namespace sunfield
