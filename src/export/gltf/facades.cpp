#include "export/gltf/facades.h"

#include <fmt/format.h>
#include <glm/packing.hpp>

#include <algorithm>
#include <array>

namespace sunfield::gltf {
namespace {

using glm::vec3;

constexpr std::array finish_names{"Roof",
                                  "Paint",
                                  "Wall",
                                  "Masonry wall",
                                  "Concrete wall with ribbons",
                                  "Concrete wall with strips",
                                  "Concrete wall",
                                  "Glass wall"};

/// Draws the texture of one bay of one storey. `lintel` is the colour of the shade under the lintel, or of a
/// curtain wall's spandrel.
Image window_image(WindowShape window, float lintel_share, Srgb wall, Srgb frame, Srgb pane, Srgb lintel) {
    constexpr int side = 128;
    constexpr float frame_share = 0.02F;
    Image image{.size = {side, side}, .channels = 3};
    for (int row = side - 1; row >= 0; --row) {
        for (int column = 0; column < side; ++column) {
            const glm::vec2 place = (glm::vec2(column, row) + 0.5F) / static_cast<float>(side);
            const float from_middle = std::abs(place.x - 0.5F);
            const float below_top = window.sill + window.height - place.y;
            const float inside = std::min({window.width / 2 - from_middle, place.y - window.sill, below_top});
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
    const WindowShape window = usual_window(
        static_cast<WindowStyle>(static_cast<int>(finish) - static_cast<int>(Finish::plain_wall)));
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

int add_texture(Document& document, const std::string& name, const ModelTexture& texture) {
    const bool has_holes = texture.has_holes();
    Image image{.size = glm::ivec2(texture.side), .channels = has_holes ? 4 : 3};
    for (const glm::u8vec4 pixel : texture.pixels) {
        for (int channel = 0; channel < image.channels; ++channel) {
            image.bytes.push_back(pixel[channel]);
        }
    }
    return document.add_texture(name, image, has_holes ? TextureUse::pattern : TextureUse::photo);
}

}  // namespace

int BuildingMaterials::get(const VertexPaint& paint, int roughness) {
    const auto [entry, is_new] = added_paints_.try_emplace({paint.texture, paint.opacity, roughness});
    if (!is_new) {
        return entry->second;
    }
    Material material{.name = paint.is_glass() ? "Glass" : fmt::format("Texture {}", paint.texture),
                      .roughness = roughness / 255.0,
                      .opacity = settings_->buildings.opacity * paint.opacity / 255.0,
                      .double_sided = true};
    if (paint.texture != 0) {
        const ModelTexture& texture = textures_[paint.texture - 1];
        if (!added_textures_.contains(paint.texture)) {
            added_textures_[paint.texture] = add_texture(*document_, material.name, texture);
        }
        material.color_texture = added_textures_[paint.texture];
        material.has_holes = texture.has_holes();
    }
    return entry->second = document_->add_material(material);
}

Finish wall_finish(WindowStyle style) {
    return static_cast<Finish>(static_cast<int>(Finish::plain_wall) + static_cast<int>(style));
}

int BuildingMaterials::get(Finish finish, bool double_sided, int paint_roughness) {
    const auto [entry, is_new] =
        added_.try_emplace({finish, double_sided, finish == Finish::paint ? paint_roughness : 0});
    if (is_new) {
        const BuildingSettings& chosen = settings_->buildings;
        Material material{.name = std::string(finish_names.at(static_cast<std::size_t>(finish))) +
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
