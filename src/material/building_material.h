#pragma once

#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield {

// This file decides what each building is made of. The shaders, glTF files and studies all ask it.

/// How the windows of a wall are laid out. Concrete walls have ribbons, strips or a grid.
enum class WindowStyle : std::uint8_t { none, punched, ribbons, strips, grid, curtain_wall };

/// One window, in fractions of the bay and the storey that it lies in.
struct WindowShape {
    float width = 0;
    float sill = 0;
    float height = 0;
};

/// Returns the usual window of a style. Only punched windows differ from it, in their width.
[[nodiscard]] WindowShape usual_window(WindowStyle style);

/// The settings that materials depend on, with their colours in linear RGB.
struct MaterialSettings {
    explicit MaterialSettings(const Settings& settings);
    bool operator==(const MaterialSettings&) const = default;

    glm::vec3 wall;
    glm::vec3 flat_roof;
    glm::vec3 pitched_roof;
    glm::vec3 glass;
    glm::vec2 window_cell_m;
    float variation;
    std::uint32_t seed;
    FacadeStyle style;
    bool own_colors;
    bool windows;
};

/// What one building is made of. Colours are albedos in linear RGB.
struct BuildingMaterial {
    WallMaterial wall = WallMaterial::masonry;
    glm::vec3 wall_albedo{0};  ///< The albedo of the wall between the windows.
    glm::vec3 flat_roof_albedo{0};
    glm::vec3 pitched_roof_albedo{0};
    bool shows_paint = false;  ///< Whether the painted faces of a model keep their own colours.

    WindowStyle window_style = WindowStyle::none;
    WindowShape window{};
    glm::vec3 glass_color{0};    ///< The colour that the windows reflect.
    glm::vec2 window_cell_m{1};  ///< A bay's width and a storey's height, before they are fitted to a wall.

    /// Returns the albedo of a roof whose normal has that z.
    [[nodiscard]] glm::vec3 roof_albedo(float normal_z) const;
};

/// Returns a building's material: what its appearance states, and otherwise a choice that depends on its
/// `tint_of` and on the height of the whole building.
[[nodiscard]] BuildingMaterial building_material(const Appearance& appearance, std::uint8_t tint,
                                                 float whole_top_m, const MaterialSettings& settings);

/// Returns a material as a regional style changes it. Whatever the data states, or the user has set, stays.
[[nodiscard]] BuildingMaterial dressed(BuildingMaterial material, const Dress& dress,
                                       const Appearance& appearance, const MaterialSettings& settings);

/// Returns the numbers of bays and storeys that fit a wall of that size. `window_layout.glsl` does the same
/// for each wall that is drawn.
[[nodiscard]] glm::vec2 windows_in_wall(glm::vec2 size_m, const BuildingMaterial& material,
                                        const SceneBuilding& building);

}  // namespace sunfield
