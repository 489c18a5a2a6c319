#pragma once

#include <map>
#include <span>
#include <tuple>

#include "export/gltf/document.h"
#include "material/building_material.h"
#include "scene/scene.h"

namespace sunfield::gltf {

/// The glTF materials of buildings. Those from `plain_wall` on are in the order of WindowStyle.
enum class Finish { roof, paint, plain_wall, masonry, ribbons, strips, grid, glass };

[[nodiscard]] Finish wall_finish(WindowStyle style);

/// The few materials that all buildings share, each added when it is first needed. They are white: vertices
/// carry the colours. A wall's texture is one bay of one storey, and is bare wall at its corners.
class BuildingMaterials {
public:
    BuildingMaterials(Document& document, const Settings& settings, std::span<const ModelTexture> textures)
        : document_(&document), settings_(&settings), textures_(textures) {}

    /// Returns the index of a material, and adds it if it is new. `paint_roughness` runs from 0 to 255, and
    /// matters only for Finish::paint.
    [[nodiscard]] int get(Finish finish, bool double_sided, int paint_roughness);

    /// Returns the index of the material for a model's face that has a texture or is glass.
    [[nodiscard]] int get(const VertexPaint& paint, int roughness);

private:
    Document* document_;
    const Settings* settings_;
    std::map<std::tuple<Finish, bool, int>, int> added_;
    std::span<const ModelTexture> textures_;
    std::map<int, int> added_textures_;
    std::map<std::array<int, 3>, int> added_paints_;
};

}  // namespace sunfield::gltf
