

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "export/gltf/building_mesh.h"
#include "export/gltf/parts.h"
#include "site/building_names.h"

namespace sunfield::gltf {
namespace {

/// Gives each building's node its name and its exported attributes. A building part inherits those that it
/// lacks from its outline, which is not drawn.
class Describer {
public:
    explicit Describer(const GltfSource& source)
        : source_(&source),
          outlines_(source.site.buildings.size()),
          names_(building_names(source.site, source.settings.style.id_field, source.attributes)) {
        const Site& site = source.site;
        for (const Building& building : site.buildings) {
            if (!building.is_part && outlines_[building.group_id] == nullptr) {
                outlines_[building.group_id] = &building;
            }
        }
    }

    [[nodiscard]] Node describe(std::size_t index) const {
        const Building& building = source_->site.buildings[index];
        Node node{.name = names_[index]};
        add_attributes(building, node.extras);
        if (building.is_part && outlines_[building.group_id] != nullptr) {
            add_attributes(*outlines_[building.group_id], node.extras);
        }
        // A part has the same name as its outline, so that one search finds the whole building.
        for (const auto& [field, value] : node.extras) {
            if (lower(field) == "name") {
                node.name = trim(std::get<std::string>(value));
            }
        }
        double top_m = building.top_m;
        for (const GroundContact& contact : building.contacts) {
            top_m = std::max(top_m, contact.top_m);
        }
        node.extras["sunfield:index"] = static_cast<int>(index);
        node.extras["sunfield:height_m"] = std::round(top_m * 1000) / 1000;
        return node;
    }

private:
    void add_attributes(const Building& building, Extras& extras) const {
        const AttributeTable& table = source_->site.attributes;
        for (const AttributeTable::Entry& entry : table.row(building.row)) {
            if (source_->attributes[entry.name]) {
                extras.try_emplace(table.names()[entry.name], std::string(table.value(entry)));
            }
        }
    }

    const GltfSource* source_;
    std::vector<const Building*> outlines_;  ///< Indexed by `Building::group_id`.
    std::vector<std::string> names_;
};

/// Returns the centre of a building's footprint at its ground level, rounded to the millimetre.
glm::dvec3 foot_of(const Building& building) {
    const GroundContact contact = building.contact(0);
    return glm::round(1000.0 *
                      glm::dvec3(bounds(building.footprint).centre(), contact.ground_m - contact.drop_m)) /
           1000.0;
}

}  // namespace

std::optional<int> add_buildings(Document& document, const GltfSource& source) {
    if (source.scene.tiles.empty()) {
        return std::nullopt;
    }
    const std::vector<std::vector<Run>> runs = runs_by_building(source.scene);
    const Describer describer(source);
    BuildingMaterials materials(document, source.settings, source.site.images.models);
    MaterialSettings settings(source.settings);
    Node group{.name = "Buildings"};
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (runs[i].empty()) {
            continue;
        }
        Node node = describer.describe(i);
        node.position = foot_of(source.site.buildings[i]);
        const SceneBuilding& building = source.scene.buildings[i];
        const Appearance& appearance = source.presentation.appearance_of(source.scene, i);
        // A colour that stands for data stays plain, since a window's texture would not take it on.
        settings.windows = source.settings.facades.windows && !appearance.is_styled;
        const BuildingMaterial material =
            building_material(appearance, tint_of(building.group_id), building.whole_top_m, settings);
        const Mesh mesh = building_mesh(runs[i], building, material, node.position, materials);
        if (!mesh.triangles.empty()) {
            node.mesh = document.add_mesh(node.name, mesh);
        }
        group.children.push_back(document.add_node(node));
    }
    return document.add_node(group);
}

}  // namespace sunfield::gltf
