#include "import/models/model_materials.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>
#include <cpl_vsi.h>
#include <gdal.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "core/fail.h"
#include "core/text.h"
#include "import/models/glass.h"
#include "import/raster/pixels.h"

namespace sunfield {
namespace {

/// The textures of one model share this many pixels.
constexpr double most_pixels = 4096.0 * 4096;
constexpr int widest_source = 16384;

bool has_texture(const aiMaterial* material) {
    return material->GetTextureCount(aiTextureType_DIFFUSE) > 0;
}

float opacity_of(const aiMaterial& material, float alpha) {
    float opacity = 1;
    float transmission = 0;
    material.Get(AI_MATKEY_OPACITY, opacity);
    material.Get(AI_MATKEY_TRANSMISSION_FACTOR, transmission);
    // Some exporters confuse opacity with its opposite, and so give an opaque wall an opacity of 0.
    return std::min({alpha, opacity > 0 ? opacity : 1, 1 - transmission});
}

}  // namespace

Shell::Face ModelMaterials::face_of(const aiMaterial& material, bool has_uvs) {
    aiColor4D color(1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    Shell::Face face{.rings = {}, .surface = Shell::Surface::painted};
    aiString mode;
    if (is_gltf_) {
        material.Get(AI_MATKEY_ROUGHNESS_FACTOR, face.roughness);
        material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode);
    }
    if (aiString name; has_uvs && material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == aiReturn_SUCCESS) {
        face.texture = texture_named(name.C_Str(), std::string_view(mode.C_Str()) == "OPAQUE");
    }
    // In glTF a colour is linear, and multiplies the texture. Elsewhere it is sRGB, and a texture replaces
    // it.
    const glm::vec3 values(color.r, color.g, color.b);
    face.color =
        is_gltf_ ? Srgb::of_linear(values) : Srgb::of_encoded(face.texture == 0 ? values : glm::vec3(1));
    glaze(face, opacity_of(material, color.a));
    return face;
}

std::uint16_t ModelMaterials::texture_named(const std::string& name, bool is_opaque) {
    const auto [entry, is_new] = numbers_.try_emplace({name, is_opaque}, 0);
    if (!is_new) {
        return entry->second;
    }
    std::string bytes;
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str())) {
        bytes.assign(reinterpret_cast<const char*>(embedded->pcData),
                     embedded->mHeight == 0 ? embedded->mWidth : 0);
    } else if (const std::optional<std::string> path = folder_.find(name)) {
        bytes = folder_.read(*path);
    }
    const auto count = std::ranges::count_if(std::span(scene_.mMaterials, scene_.mNumMaterials), has_texture);
    const auto widest =
        std::bit_floor(static_cast<unsigned>(std::sqrt(most_pixels / static_cast<double>(count))));
    std::optional<ModelTexture> texture = decode(std::move(bytes), static_cast<int>(widest));
    if (!texture || textures_.size() == std::numeric_limits<std::uint16_t>::max()) {
        unread_.push_back(name);
        return 0;
    }
    for (glm::u8vec4& pixel : texture->pixels) {
        pixel.a = is_opaque ? 255 : pixel.a;
    }
    textures_.push_back(std::move(*texture));
    return entry->second = textures_.size();
}

std::optional<ModelTexture> ModelMaterials::decode(std::string bytes, int widest) const {
    constexpr auto drivers =
        std::to_array<const char*>({"PNG", "JPEG", "WEBP", "BMP", "GIF", "GTiff", nullptr});
    RasterFile image;
    image.path = fmt::format("/vsimem/sunfield/{}", static_cast<const void*>(this));
    VSIFCloseL(VSIFileFromMemBuffer(image.path.c_str(), reinterpret_cast<GByte*>(bytes.data()), bytes.size(),
                                    FALSE));
    const Owned<const char*, VSIUnlink> removal(image.path.c_str());
    if (const Owned<GDALDatasetH, GDALClose> opened{
            GDALOpenEx(image.path.c_str(), GDAL_OF_RASTER, drivers.data(), nullptr, nullptr)}) {
        image.size = {GDALGetRasterXSize(opened.get()), GDALGetRasterYSize(opened.get())};
    }
    if (image.size.x == 0 || std::max(image.size.x, image.size.y) > widest_source) {
        return std::nullopt;
    }
    const auto own = std::bit_ceil(static_cast<unsigned>(std::sqrt(image.size.x * image.size.y)));
    const int side = std::max(std::min(static_cast<int>(own), widest), ModelTexture::least_side);
    try {
        return ModelTexture{side, read_pixels(access_, image, {{0, 0}, image.size}, glm::ivec2(side))};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void ModelMaterials::finish(Design& design) {
    design.textures = std::move(textures_);
    if (!unread_.empty()) {
        design.warnings.push_back(
            fmt::format("{}: {} not drawn, being missing, damaged or in a format other than JPEG, PNG, WebP, "
                        "TIFF, BMP or GIF: {}.",
                        folder_.file, counted(unread_.size(), "texture"), list_some(unread_, 4)));
    }
}

}  // namespace sunfield
