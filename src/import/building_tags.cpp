#include "import/building_tags.h"

#include <fmt/core.h>
#include <pango/pango.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "import/height_fields.h"
#include "import/height_text.h"

namespace sunfield {
namespace {

enum class Tag {
    other,
    use,
    storeys,
    wall_color,
    wall_material,
    roof_color,
    roof_material,
    shape,
    height,
    levels,
    angle,
    direction,
    orientation
};

/// In lower case, and only letters and digits.
std::string bare(std::string_view text) {
    std::string word = lower(text);
    std::erase_if(word, [](char c) { return c == ':' || c == '_' || c == '-' || c == ' ' || c == '.'; });
    return word;
}

template <class Value>
std::optional<Value> look_up(const std::vector<std::pair<std::string_view, Value>>& table,
                             std::string_view text) {
    const std::string word = " " + bare(text) + " ";
    const auto found = std::ranges::find_if(
        table, [&](const auto& row) { return row.first.find(word) != std::string_view::npos; });
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

Tag tag_named(std::string_view name) {
    static const std::vector<std::pair<std::string_view, Tag>> table{
        {" building ", Tag::use},
        {" buildingcolour buildingcolor facadecolor facadecolour colour color ", Tag::wall_color},
        {" buildingmaterial facadematerial buildingfacadematerial material ", Tag::wall_material},
        {" roofcolour roofcolor ", Tag::roof_color},
        {" roofmaterial ", Tag::roof_material},
        {" roofshape buildingroofshape ", Tag::shape},
        {" roofheight ", Tag::height},
        {" rooflevels ", Tag::levels},
        {" roofangle roofpitch ", Tag::angle},
        {" roofdirection ", Tag::direction},
        {" rooforientation ", Tag::orientation}};
    const FieldMeaning meaning = meaning_of_field(name);
    const bool is_storeys = meaning.kind == FieldMeaning::Kind::top && meaning.unit == HeightUnit::levels;
    return is_storeys ? Tag::storeys : look_up(table, name).value_or(Tag::other);
}

std::optional<RoofShape> shape_named(std::string_view name) {
    static const std::vector<std::pair<std::string_view, RoofShape>> table{
        {" flat ", RoofShape::flat},
        {" gabled gable pitched saltbox gambrel round ", RoofShape::gabled},
        {" hipped hip halfhipped sidehipped mansard ", RoofShape::hipped},
        {" pyramidal pyramid cone conical spire ", RoofShape::pyramidal},
        {" skillion leanto shed monopitch ", RoofShape::skillion},
        {" dome onion ", RoofShape::dome}};
    return look_up(table, name);
}

struct Material {
    WallMaterial kind;
    std::optional<Srgb> color;
};

Material material_named(std::string_view name) {
    using enum WallMaterial;
    static const std::vector<std::pair<std::string_view, Material>> table{
        {" brick bricks ", {masonry, Srgb{0xa8705a}}},
        {" stone sandstone limestone granite marble masonry ", {masonry, Srgb{0xcdc2ae}}},
        {" plaster stucco render ", {masonry, {}}},
        {" wood timberframing thatch ", {masonry, Srgb{0x9c7c5c}}},
        {" concrete cementblock ", {concrete, Srgb{0xb9b7b1}}},
        {" metal steel aluminium metalsheet zinc tin ", {concrete, Srgb{0x9aa0a6}}},
        {" glass mirror ", {glass, {}}},
        {" rooftiles tiles tile ", {unknown, Srgb{0xa5654c}}},
        {" slate tarpaper asphalt ", {unknown, Srgb{0x5c6066}}},
        {" copper ", {unknown, Srgb{0x6fa08c}}},
        {" grass plants ", {unknown, Srgb{0x64734a}}}};
    return look_up(table, name).value_or(Material{unknown, {}});
}

/// A mapper's "red" is a brick's, not a screen's.
std::optional<Srgb> color_named(std::string_view text) {
    PangoColor color{};
    const std::string word = bare(text);
    const bool is_name = word.find_first_not_of("#0123456789abcdef") != std::string::npos;
    if (pango_color_parse(&color, (is_name || word.starts_with('#') ? word : "#" + word).c_str()) == 0) {
        return std::nullopt;
    }
    const Srgb exact = Srgb::of_encoded(glm::vec3(color.red, color.green, color.blue) / 65535.F);
    return is_name ? Srgb::of_linear(0.45F * exact.linear() + 0.3F * luminance(exact.linear()) + 0.05F)
                   : exact;
}

std::optional<double> bearing_named(std::string_view text) {
    static const std::vector<std::string_view> points =
        split("n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw", " ");
    const auto point = std::ranges::find(points, bare(text));
    return point == points.end() ? parse_decimal(text) : 22.5 * static_cast<double>(point - points.begin());
}

using Values = std::map<Tag, std::string_view>;

void read_appearance(Values& values, Appearance& appearance) {
    static const std::vector<std::pair<std::string_view, bool>> windowless{
        {" roof carport garage garages shed hut storagetank silo wall bridge chimney ", true}};
    const Material wall = material_named(values[Tag::wall_material]);
    const std::optional<Srgb> wall_color = color_named(values[Tag::wall_color]);
    const std::optional<Srgb> roof_color = color_named(values[Tag::roof_color]);
    appearance.material = look_up(windowless, values[Tag::use]) ? WallMaterial::blank : wall.kind;
    appearance.wall = wall_color ? wall_color : wall.color;
    appearance.roof = roof_color ? roof_color : material_named(values[Tag::roof_material]).color;
    appearance.storeys =
        static_cast<std::uint8_t>(std::clamp(parse_decimal(values[Tag::storeys]).value_or(0), 0.0, 255.0));
}

void read_roof(Values& values, const Settings& settings, Roof& roof) {
    const double storey_m = settings.import.storey_height_m;
    const Height by_levels =
        parse_height(values[Tag::levels], HeightUnit::levels, storey_m).value_or(Height());
    const double angle_deg = parse_decimal(values[Tag::angle]).value_or(0);
    roof.height_m = static_cast<float>(
        parse_height(values[Tag::height], HeightUnit::metres, storey_m).value_or(by_levels).metres);
    roof.pitch_deg =
        static_cast<float>(angle_deg > 0 && angle_deg < 89 ? angle_deg : settings.roofs.pitch_deg);
    roof.direction_deg = bearing_named(values[Tag::direction]);
    roof.ridge_across = bare(values[Tag::orientation]) == "across";
}

void lend_to_parts(std::vector<Building>& buildings) {
    std::map<std::size_t, const Appearance*> outlines;
    for (const Building& building : buildings) {
        const Appearance& own = building.appearance;
        if (!building.is_part && (own.wall || own.roof || own.material != WallMaterial::unknown)) {
            outlines.emplace(building.whole, &own);
        }
    }
    for (Building& part : buildings) {
        if (const auto outline = outlines.find(part.whole); part.is_part && outline != outlines.end()) {
            Appearance& own = part.appearance;
            own.wall = own.wall ? own.wall : outline->second->wall;
            own.roof = own.roof ? own.roof : outline->second->roof;
            own.material = own.material == WallMaterial::unknown ? outline->second->material : own.material;
        }
    }
}

}  // namespace

void read_building_tags(Site& site, const Settings& settings, Summary& summary) {
    std::vector<Tag> tags(site.attributes.names().size());
    std::ranges::transform(site.attributes.names(), tags.begin(), tag_named);
    std::size_t unknown = 0;
    std::string first_unknown;
    for (Building& building : site.buildings) {
        Values values;
        for (const AttributeTable::Entry& entry : site.attributes.row(building.row)) {
            if (tags[entry.name] != Tag::other) {
                values.emplace(tags[entry.name], trim(site.attributes.value(entry)));
            }
        }
        if (values.empty()) {
            continue;
        }
        read_appearance(values, building.appearance);
        if (!settings.roofs.shaped || building.shell || building.footprint.empty() ||
            values[Tag::shape].empty()) {
            continue;
        }
        const std::optional<RoofShape> shape = shape_named(values[Tag::shape]);
        if (!shape && unknown++ == 0) {
            first_unknown = in_quotes(values[Tag::shape]);
        }
        building.roof.shape = shape.value_or(RoofShape::flat);
        read_roof(values, settings, building.roof);
        summary.buildings.shaped_roofs += shape == RoofShape::flat ? 0 : 1;
    }
    summary.buildings.flattened_roofs = unknown;
    if (unknown > 0) {
        summary.warnings.push_back(fmt::format("{} drawn flat: a shape that is not known, such as {}.",
                                               counted(unknown, "roof"), first_unknown));
    }
    lend_to_parts(site.buildings);
}

}  // namespace sunfield
