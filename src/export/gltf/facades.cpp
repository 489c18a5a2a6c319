#include "export/gltf/facades.h"

#include <glm/packing.hpp>

#include <algorithm>
#include <array>

namespace sunfield::gltf {
namespace {

using glm::vec3;

/// Matches hash.glsl, so that each building gets the same random numbers as in a rendered picture.
glm::vec4 hash(std::uint32_t key) {
    key = (key ^ key >> 15U) * 0x9E3779B1U;
    key = (key ^ key >> 13U) * 0x85EBCA77U;
    return glm::unpackUnorm4x8(key ^ key >> 16U);
}

vec3 tinted(Srgb color, float hue, float shade, float variation) {
    const float warm = glm::smoothstep(0.55F, 1.F, hue);
    const float cool = 1 - glm::smoothstep(0.F, 0.3F, hue);
    const vec3 cast = 1.F - warm * warm * vec3(0.08, 0.36, 0.52) - cool * vec3(0.30, 0.18, 0);
    return color.linear() * glm::mix(vec3(1), cast * (1.08F - 0.3F * shade * shade), variation);
}

WallMaterial material_of(const SceneBuilding& building, FacadeStyle style, float lot) {
    if (style != FacadeStyle::automatic) {
        return static_cast<WallMaterial>(style);
    }
    if (building.appearance.material != WallMaterial::unknown) {
        return building.appearance.material;
    }
    const float glass = 0.55F * glm::smoothstep(22.F, 130.F, building.whole_top_m);
    const float concrete = 0.1F + 0.2F * glm::smoothstep(10.F, 50.F, building.whole_top_m);
    return lot < glass              ? WallMaterial::glass
           : lot < glass + concrete ? WallMaterial::concrete
                                    : WallMaterial::masonry;
}

struct FinishRow {
    const char* name;
    glm::vec3 window;  ///< The window's width, sill height and height, as fractions of a bay and a storey.
};

constexpr std::array<FinishRow, 8> finishes{{{"Roof", {0, 0, 0}},
                                             {"Paint", {0, 0, 0}},
                                             {"Wall", {0, 0, 0}},
                                             {"Masonry wall", {0.45, 0.27, 0.53}},
                                             {"Concrete wall with ribbons", {0.96, 0.36, 0.44}},
                                             {"Concrete wall with strips", {0.52, 0.08, 0.84}},
                                             {"Concrete wall", {0.72, 0.26, 0.56}},
                                             {"Glass wall", {0.95, 0.03, 0.94}}}};

/// Draws the texture of one bay of one storey. `lintel` is the colour of the shade under the lintel, or of a
/// curtain wall's spandrel.
Image window_image(glm::vec3 window, float lintel_share, Srgb wall, Srgb frame, Srgb pane, Srgb lintel) {
    constexpr int side = 128;
    constexpr float frame_share = 0.02F;
    Image image{.size = {side, side}, .channels = 3};
    for (int row = side - 1; row >= 0; --row) {
        for (int column = 0; column < side; ++column) {
            const glm::vec2 place = (glm::vec2(column, row) + 0.5F) / static_cast<float>(side);
            const float from_middle = std::abs(place.x - 0.5F);
            const float below_top = window.y + window.z - place.y;
            const float inside = std::min({window.x / 2 - from_middle, place.y - window.y, below_top});
            Srgb color = below_top < frame_share + lintel_share ? lintel : pane;
            color = inside < frame_share || from_middle < frame_share / 2 ? frame : color;
            color = inside < 0 ? wall : color;
            for (const unsigned shift : {16U, 8U, 0U}) {
                image.bytes.push_back(static_cast<std::uint8_t>(color.hex >> shift));
            }
        }
    }
    return image;
}

void add_windows(Document& document, Finish finish, const Settings& settings, Material& material) {
    const glm::vec3 window = finishes.at(static_cast<std::size_t>(finish)).window;
    const auto grey = [](float linear) { return Srgb::of_linear(vec3(linear)); };
    const vec3 glass = 0.65F * settings.facades.glass_color.linear();
    const Image colors = finish == Finish::glass
                             ? window_image(window, 0.27F, grey(0.7F), grey(0.8F), grey(1), grey(0.75F))
                             : window_image(window, 0.1F, grey(1), grey(0.7F), Srgb::of_linear(glass),
                                            Srgb::of_linear(0.4F * glass));
    // Green is the roughness, and blue the metalness. A true mirror would be black in a viewer with no sky.
    const Srgb matt = Srgb::of_encoded({1, material.roughness, material.metalness});
    const Srgb glazed = Srgb::of_encoded({1, 0.2, finish == Finish::glass ? 0.15 : 0});
    material.color_texture = document.add_texture(material.name, colors, TextureUse::pattern);
    material.roughness_texture = document.add_texture(
        material.name + " gloss", window_image(window, 0, matt, matt, glazed, glazed), TextureUse::pattern);
    material.roughness = material.metalness = 1;
}

}  // namespace

BuildingLook look_of(const SceneBuilding& building, std::uint32_t tint, const Settings& settings) {
    const BuildingSettings& chosen = settings.buildings;
    const auto variation = static_cast<float>(chosen.variation);
    const std::uint32_t key = tint + 256 * static_cast<std::uint32_t>(settings.render.seed);
    const glm::vec4 dice = hash(key);
    BuildingLook look{tinted(chosen.color, dice.x, dice.y, variation),
                      tinted(chosen.roof_color, glm::mix(dice.x, dice.z, 0.25F), dice.w, variation),
                      tinted(settings.roofs.color, 0.15F + 0.7F * dice.z, dice.w, variation),
                      chosen.own_colors};
    const Appearance& own = building.appearance;
    const bool shows_own = own.is_styled || chosen.own_colors;
    if (shows_own && own.roof) {
        look.flat_roof = look.sloping_roof = own.roof->linear();
        look.shows_paint = false;
    }
    const bool has_color = shows_own && own.wall;
    look.wall = shows_own && own.wall ? own.wall->linear() : look.wall;

    const glm::vec4 lots = hash(key + 7777777);
    const WallMaterial material = material_of(building, settings.facades.style, lots.x);
    if (!settings.facades.windows || own.is_styled || material == WallMaterial::blank) {
        return look;
    }
    look.window_cell_m = glm::vec2(settings.facades.bay_m, settings.facades.storey_m) *
                         (1.F + variation * glm::vec2(0.5F * (lots.y - 0.5F), 0.25F * (lots.z - 0.2F)));
    look.wall_finish = Finish::masonry;
    if (material == WallMaterial::glass) {
        const vec3 hue =
            glm::mix(vec3(0.55, 0.85, 1.15), vec3(1.05, 1.1, 0.95), dice.z) * (0.5F + 0.9F * dice.w);
        look.wall = has_color ? 0.55F * look.wall
                              : settings.facades.glass_color.linear() * glm::mix(vec3(1), hue, variation);
        look.wall_finish = Finish::glass;
    } else if (material == WallMaterial::concrete) {
        look.wall =
            has_color ? look.wall : glm::mix(look.wall, 0.85F * chosen.color.linear(), 0.6F * variation);
        look.wall_finish = lots.w < 0.35F ? Finish::ribbons : lots.w < 0.7F ? Finish::strips : Finish::grid;
    }
    return look;
}

int BuildingMaterials::get(Finish finish, bool double_sided, int paint_roughness) {
    const auto [entry, is_new] =
        added_.try_emplace({finish, double_sided, finish == Finish::paint ? paint_roughness : 0});
    if (is_new) {
        const BuildingSettings& chosen = settings_->buildings;
        Material material{.name = std::string(finishes.at(static_cast<std::size_t>(finish)).name) +
                                  (double_sided ? ", two-sided" : ""),
                          .roughness = finish == Finish::paint ? paint_roughness / 255.0 : chosen.roughness,
                          .metalness = chosen.metalness,
                          .opacity = chosen.opacity,
                          .double_sided = double_sided};
        if (finish > Finish::plain_wall) {
            add_windows(*document_, finish, *settings_, material);
        }
        entry->second = document_->add_material(material);
    }
    return entry->second;
}

}  // namespace sunfield::gltf
