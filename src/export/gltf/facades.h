#pragma once

#include <map>
#include <tuple>

#include "export/gltf/document.h"
#include "material/building_material.h"

namespace sunfield::gltf {

/// The glTF materials of buildings. Those from `plain_wall` on are in the order of WindowStyle.
enum class Finish { roof, paint, plain_wall, masonry, ribbons, strips, grid, glass };

[[nodiscard]] Finish wall_finish(WindowStyle style);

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
