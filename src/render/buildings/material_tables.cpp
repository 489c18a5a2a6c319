#include "render/buildings/material_tables.h"

#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace sunfield {
namespace {

constexpr std::size_t table_width = 2048;

constexpr std::size_t tints = 256;

/// Packs a colour and a byte, as pack_albedo in packing.glsl packs the colour.
std::uint32_t pack(glm::vec3 linear, std::uint32_t top_byte) {
    return glm::packUnorm4x8(glm::vec4(glm::sqrt(linear), 0)) | top_byte << 24U;
}

glm::uvec4 colors_of(const BuildingMaterial& material, const Appearance& appearance,
                     const SceneBuilding& building, const Dress& dress = {}) {
    const auto bits = [](auto value, unsigned shift) { return static_cast<std::uint32_t>(value) << shift; };
    const std::uint32_t flags = bits(appearance.is_styled, 0) | bits(material.shows_paint, 1);
    const std::uint32_t dress_code = bits(dress.facade, 0) | bits(dress.finish, 3) | bits(dress.roofing, 6);
    return {pack(material.wall_albedo, flags | bits(dress.has_shutters, 2)),
            pack(material.flat_roof_albedo, appearance.storeys),
            pack(material.pitched_roof_albedo, dress_code),
            glm::packHalf2x16({building.top_m, building.whole_top_m})};
}

glm::uvec4 details_of(const BuildingMaterial& material, const Appearance& appearance) {
    constexpr float longest_cell_m = 32;
    const std::uint32_t kind = appearance.is_styled                                 ? 0
                               : material.window_style == WindowStyle::curtain_wall ? 255
                                                                                    : 128;
    const WindowShape& window = material.window;
    return {pack(material.glass_color, kind),
            glm::packUnorm3x10_1x2({window.width, window.sill, window.height, 0}),
            glm::packUnorm2x16(material.window_cell_m / longest_cell_m),
            appearance.glow.hex != 0 ? pack(appearance.glow.linear(), 0) : 0};
}

/// Fills a texture with `texel_of` each index. Only one table at a time is held in memory.
void fill(gl::Texture& texture, std::size_t count, const auto& texel_of) {
    const std::size_t height = count / table_width + 1;
    std::vector<glm::uvec4> texels(height * table_width);
    for (std::size_t i = 0; i < count; ++i) {
        texels[i] = texel_of(i);
    }
    texture.allocate(GL_RGBA32UI, {table_width, height});
    texture.upload(GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels.data());
}

}  // namespace

void MaterialTables::update(const Frame& frame, const Contents& contents) {
    if (std::exchange(contents_, contents) == contents) {
        return;
    }
    if (!contents.is_by_building) {
        fill(colors_, tints, [&](std::size_t tint) {
            return colors_of(building_material({}, static_cast<std::uint8_t>(tint), 0, contents.settings), {},
                             {});
        });
        return;
    }
    const std::vector<SceneBuilding>& buildings = frame.scene.buildings;
    const auto appearance_of = [&](std::size_t i) -> const Appearance& {
        return frame.presentation.appearance_of(frame.scene, i);
    };
    const std::vector<Dress>& dresses = frame.scene.dresses;
    const auto material_of = [&](std::size_t i) {
        const BuildingMaterial plain = building_material(appearance_of(i), tint_of(buildings[i].group_id),
                                                         buildings[i].whole_top_m, contents.settings);
        return dresses.empty() ? plain : dressed(plain, dresses[i], appearance_of(i), contents.settings);
    };
    fill(colors_, buildings.size(), [&](std::size_t i) {
        Dress dress = dresses.empty() ? Dress() : dresses[i];
        dress.facade = contents.settings.style == FacadeStyle::automatic ? dress.facade : FacadeKind::usual;
        return colors_of(material_of(i), appearance_of(i), buildings[i], dress);
    });
    if (contents.has_details) {
        fill(details_, buildings.size(),
             [&](std::size_t i) { return details_of(material_of(i), appearance_of(i)); });
    }
}

void MaterialTables::bind(gl::Program& program) const {
    program.set("u_colors", colors_);
    program.set("u_details", details_);
}

}  // namespace sunfield
