#pragma once

#include <map>

#include "import/models/design.h"
#include "import/models/model_folder.h"
#include "import/raster/raster_file.h"

// NOLINTBEGIN(readability-identifier-naming): the names are Assimp's.
struct aiMaterial;
struct aiScene;
// NOLINTEND(readability-identifier-naming)

namespace sunfield {

/// Turns the materials of a scene that Assimp has read into the looks of faces, and reads their textures.
class ModelMaterials {
public:
    ModelMaterials(const aiScene& scene, const ModelFolder& folder, bool is_gltf, RasterAccess& access)
        : scene_(scene), folder_(folder), is_gltf_(is_gltf), access_(access) {}

    /// Returns a face with no rings yet, in the look of a material. Only a mesh with texture coordinates can
    /// have a texture.
    [[nodiscard]] Shell::Face face_of(const aiMaterial& material, bool has_uvs);

    /// Gives the design the textures that its faces have been given, and warns of those that are missing.
    void finish(Design& design);

private:
    std::uint16_t texture_named(const std::string& name, bool is_opaque);
    [[nodiscard]] std::optional<ModelTexture> decode(std::string bytes, int widest) const;

    const aiScene& scene_;
    const ModelFolder& folder_;
    bool is_gltf_;
    RasterAccess& access_;
    std::map<std::pair<std::string, bool>, std::uint16_t> numbers_;
    std::vector<ModelTexture> textures_;
    std::vector<std::string> unread_;
};

}  // namespace sunfield
