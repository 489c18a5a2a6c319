#include "import/buildings/building_tags.h"

#include <fmt/format.h>
#include <pango/pango.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "import/buildings/building_fields.h"
#include "import/buildings/height_text.h"
#include "import/buildings/roof_tags.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

using enum BuildingTag;

template <class Value>
std::optional<Value> look_up(const std::vector<std::pair<std::string_view, Value>>& table,
                             std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    const std::string word = letters_of(text);
    const auto found =
        std::ranges::find_if(table, [&](const auto& row) { return is_among(word, row.first); });
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

struct Material {
    WallMaterial kind;
    std::optional<Srgb> color;
};

Material material_named(std::string_view name) {
    using enum WallMaterial;
    static const std::vector<std::pair<std::string_view, Material>> table{
        {"brick bricks", {masonry, Srgb{0xa8705a}}},
        {"stone sandstone limestone granite marble masonry", {masonry, Srgb{0xcdc2ae}}},
        {"plaster stucco render", {masonry, {}}},
        {"wood timberframing thatch", {masonry, Srgb{0x9c7c5c}}},
        {"concrete cementblock", {concrete, Srgb{0xb9b7b1}}},
        {"metal steel aluminium metalsheet zinc tin", {concrete, Srgb{0x9aa0a6}}},
        {"glass mirror", {glass, {}}},
        {"rooftiles tiles tile", {unknown, Srgb{0xa5654c}}},
        {"slate tarpaper asphalt", {unknown, Srgb{0x5c6066}}},
        {"copper", {unknown, Srgb{0x6fa08c}}},
        {"grass plants", {unknown, Srgb{0x64734a}}}};
    return look_up(table, name).value_or(Material{unknown, {}});
}

/// Parses a colour name or a hex code. Named colours are toned down, because a mapper's "red" means the red
/// of a brick, not that of a screen.
std::optional<Srgb> color_named(std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    PangoColor color{};
    const std::string word = (text.starts_with('#') ? "#" : "") + letters_of(text);
    const bool is_name = word.find_first_not_of("#0123456789abcdef") != std::string::npos;
    if (pango_color_parse(&color, (is_name || word.starts_with('#') ? word : "#" + word).c_str()) == 0) {
        return std::nullopt;
    }
    const Srgb exact = Srgb::of_encoded(glm::vec3(color.red, color.green, color.blue) / 65535.F);
    return is_name ? Srgb::of_linear(0.45F * exact.linear() + 0.3F * luminance(exact.linear()) + 0.05F)
                   : exact;
}

void read_appearance(const BuildingTags& tags, Appearance& appearance) {
    const Material wall = material_named(tags[wall_material]);
    const std::optional<Srgb> stated_wall = color_named(tags[wall_color]);
    const std::optional<Srgb> stated_roof = color_named(tags[roof_color]);
    const bool is_windowless =
        tags.is_canopy() || tags.is(use, "garage garages shed hut storagetank silo wall bridge chimney");
    appearance.material = is_windowless ? WallMaterial::blank : wall.kind;
    appearance.wall = stated_wall ? stated_wall : wall.color;
    appearance.roof = stated_roof ? stated_roof : material_named(tags[roof_material]).color;
    const double count = parse_height(tags[storeys], HeightUnit::levels, 1).value_or(Height()).metres;
    appearance.storeys = static_cast<std::uint8_t>(std::min(count, 255.0));
}

/// A part that names no material has that of its building's outline.
void lend_materials(Site& site) {
    std::map<std::size_t, StatedMaterials>& stated = site.study_inputs.materials;
    std::map<std::size_t, StatedMaterials> outlines;
    for (const Building& building : site.buildings) {
        if (!building.is_part && stated.contains(building.row)) {
            outlines.emplace(building.group_id, stated.at(building.row));
        }
    }
    for (const Building& part : site.buildings) {
        if (const auto outline = outlines.find(part.group_id); part.is_part && outline != outlines.end()) {
            StatedMaterials& own = stated[part.row];
            own.walls = own.walls.empty() ? outline->second.walls : own.walls;
            own.roof = own.roof.empty() ? outline->second.roof : own.roof;
        }
    }
}

void lend_to_parts(std::vector<Building>& buildings) {
    std::map<std::size_t, const Appearance*> outlines;
    for (const Building& building : buildings) {
        const Appearance& own = building.appearance;
        if (!building.is_part && (own.wall || own.roof || own.material != WallMaterial::unknown)) {
            outlines.emplace(building.group_id, &own);
        }
    }
    for (Building& part : buildings) {
        if (const auto outline = outlines.find(part.group_id); part.is_part && outline != outlines.end()) {
            Appearance& own = part.appearance;
            own.wall = own.wall ? own.wall : outline->second->wall;
            own.roof = own.roof ? own.roof : outline->second->roof;
            own.material = own.material == WallMaterial::unknown ? outline->second->material : own.material;
        }
    }
}

}  // namespace

void read_building_tags(Site& site, const Settings& settings, Summary& summary) {
    const BuildingTagReader tags_of(site.attributes);
    std::size_t unknown = 0;
    std::string first_unknown;
    for (Building& building : site.buildings) {
        const BuildingTags tags = tags_of(building);
        read_appearance(tags, building.appearance);
        if (tags.has(wall_material) || tags.has(roof_material)) {
            site.study_inputs.materials[building.row] = {lower(tags[wall_material]),
                                                         lower(tags[roof_material])};
        }
        if (!settings.roofs.shaped || building.shell || building.footprint.empty() || !tags.has(roof_shape)) {
            continue;
        }
        const std::optional<RoofShape> shape = roof_shape_of(tags);
        if (!shape && unknown++ == 0) {
            first_unknown = in_quotes(tags[roof_shape]);
        }
        // A roof height that was read along with the building's height is kept. Any other comes from a joined
        // table.
        const float settled_m = building.roof.height_m;
        building.roof = roof_of(tags, settings);
        building.roof.is_stated = true;
        building.roof.height_m = settled_m > 0 ? settled_m : building.roof.height_m;
        summary.buildings.shaped_roofs += shape == RoofShape::flat ? 0 : 1;
    }
    summary.buildings.flattened_roofs = unknown;
    if (unknown > 0) {
        summary.warnings.push_back(fmt::format("{} drawn flat: a shape that is not known, such as {}.",
                                               counted(unknown, "roof"), first_unknown));
    }
    lend_to_parts(site.buildings);
    lend_materials(site);
}

}  // namespace sunfield
