#pragma once

#include <map>
#include <tuple>

#include "export/gltf/document.h"
#include "scene/scene.h"
#include "settings/settings.h"

// Reproduces, as glTF colours and materials, the look that building.vert.glsl and window_layout.glsl give a
// building.

namespace sunfield::gltf {

enum class Finish { roof, paint, plain_wall, masonry, ribbons, strips, grid, glass };

/// The appearance of one building, with colours in linear RGB.
struct BuildingLook {
    glm::vec3 wall;
    glm::vec3 flat_roof;
    glm::vec3 sloping_roof;
    bool shows_paint;  ///< Whether the faces of a model keep their own colours.
    Finish wall_finish = Finish::plain_wall;
    glm::vec2 window_cell_m{1};  ///< A bay's width and a storey's height, before they are fitted to a wall.
};

/// Returns the appearance of a building. `tint` is the top byte of its vertices' `index_tint`.
[[nodiscard]] BuildingLook look_of(const SceneBuilding& building, std::uint32_t tint,
                                   const Settings& settings);

/// The few materials that all buildings share, each added when it is first needed. They are white: vertices
/// carry the colours. A wall's texture is one bay of one storey, and is bare wall at its corners.
class BuildingMaterials {
public:
    BuildingMaterials(Document& document, const Settings& settings)
        : document_(&document), settings_(&settings) {}

    /// Returns the index of a material, and adds it if it is new. `paint_roughness` runs from 0 to 255, and
    /// matters only for Finish::paint.
    [[nodiscard]] int get(Finish finish, bool double_sided, int paint_roughness);

private:
    Document* document_;
    const Settings* settings_;
    std::map<std::tuple<Finish, bool, int>, int> added_;
};

}  // namespace sunfield::gltf
