#include "scene/bundle_bytes.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <sstream>
#include <unordered_map>

#include "core/fail.h"
#include "scene/byte_reader.h"
#include "scene/columns.h"

// Each function here both writes and reads. The writer and the reader are both little-endian, but size_t has
// only 32 bits in a web page.

namespace glm {

template <length_t count, class Value>
// NOLINTNEXTLINE(misc-use-anonymous-namespace): cereal would not find it there.
static void serialize(auto& archive, vec<count, Value>& vector) {
    archive(cereal::binary_data(&vector, sizeof(vector)));
}

}  // namespace glm

namespace sunfield {
namespace {

template <class Archive>
constexpr bool reads = Archive::is_loading::value;

void expect(bool is_sound, const char* fault) {
    if (!is_sound) {
        throw cereal::Exception(fault);
    }
}

template <class Archive>
void count(Archive& archive, std::size_t& value) {
    auto narrow = static_cast<std::uint32_t>(value);
    archive(narrow);
    if constexpr (reads<Archive>) {
        value = narrow;
    }
}

template <class Archive>
void length(Archive& archive, auto& items) {
    std::size_t size = items.size();
    count(archive, size);
    if constexpr (reads<Archive>) {
        archive.require(size);
        items.resize(size);
    }
}

/// Writes or reads one number of each item as a delta-coded column, rounded to a multiple of `step`. `part`
/// returns a reference to that number.
template <class Archive>
void column(Archive& archive, auto& items, auto part, Guess guess, double step = 1) {
    if constexpr (reads<Archive>) {
        std::string bytes;
        archive(bytes);
        const Integers values = unpack_column(bytes, guess);
        expect(values.size() == items.size(), "a column has the wrong length");
        for (std::size_t i = 0; i < items.size(); ++i) {
            auto& value = part(items[i]);
            value = static_cast<std::remove_reference_t<decltype(value)>>(values[i]);
            if constexpr (std::is_floating_point_v<std::remove_reference_t<decltype(value)>>) {
                value *= static_cast<float>(step);
            }
        }
    } else {
        Integers values(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            values[i] = std::llround(part(items[i]) / step);
        }
        archive(pack_column(values, guess));
    }
}

constexpr auto itself = [](auto& value) -> auto& {
    return value;
};

void pixels(auto& archive, std::vector<glm::u8vec4>& values, std::size_t width) {
    length(archive, values);
    for (int channel = 0; channel < 4; ++channel) {
        column(archive, values, [=](glm::u8vec4 & pixel) -> auto& { return pixel[channel]; }, {1, width});
    }
}

}  // namespace

// cereal finds these functions by argument-dependent lookup, and writes through references that seem only to
// be read.
// NOLINTBEGIN(misc-const-correctness, misc-use-anonymous-namespace)

template <class Point>
static void serialize(auto& archive, Box<Point>& box) {
    archive(box.min, box.max);
}

template <class Value>
static void serialize(auto& archive, Grid<Value>& grid) {
    archive(grid.corner, grid.cell_m, grid.size);
    const auto width = static_cast<std::size_t>(grid.size.x);
    if constexpr (std::is_same_v<Value, glm::u8vec4>) {
        pixels(archive, grid.values, width);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        length(archive, grid.values);
        const double step_m = std::max(std::exp2(std::floor(std::log2(grid.cell_m / 256))), packed_step_m);
        column(archive, grid.values, itself, {1, width}, std::is_integral_v<Value> ? 1 : step_m);
    } else {
        archive(grid.values);
    }
    expect(std::int64_t{grid.size.x} * grid.size.y == std::ssize(grid.values), "a grid has the wrong size");
}

static void serialize(auto& archive, Srgb& color) {
    archive(color.hex);
}

static void serialize(auto& archive, Years& years) {
    archive(years.from, years.until);
}

// A prism has a vertex at the foot and one at the top of each corner, and six indices for each wall.
static void serialize(auto& archive, Tile& tile) {
    archive(tile.origin, tile.bounds, tile.is_shells, tile.is_proposed, tile.open_volume_m3);
    count(archive, tile.exposed_indices);
    std::vector<BuildingVertex>& vertices = tile.vertices;
    length(archive, vertices);
    for (int axis = 0; axis < 3; ++axis) {
        column(
            archive, vertices, [=](BuildingVertex & one) -> auto& { return one.position[axis]; },
            {axis < 2 ? 1U : 2U}, packed_step_m);
    }
    column(archive, vertices, [](BuildingVertex & one) -> auto& { return one.normal_rise; }, {2});
    column(archive, vertices, [](BuildingVertex & one) -> auto& { return one.index_tint; }, {1});
    for (int part = 0; part < 4; ++part) {
        column(archive, vertices, [=](BuildingVertex & one) -> auto& { return one.face[part]; }, {2});
    }
    std::vector<VertexPaint>& paints = tile.paints;
    length(archive, paints);
    expect(paints.empty() || paints.size() == vertices.size(), "a vertex lacks its paint");
    if (!paints.empty()) {
        for (int axis = 0; axis < 2; ++axis) {
            column(
                archive, paints, [=](VertexPaint & one) -> auto& { return one.uv[axis]; }, {1}, 1.0 / 16384);
        }
        column(archive, paints, [](VertexPaint & one) -> auto& { return one.texture; }, {1});
        column(archive, paints, [](VertexPaint & one) -> auto& { return one.opacity; }, {1});
        column(archive, paints, [](VertexPaint & one) -> auto& { return one.transmittance; }, {1});
    }
    length(archive, tile.indices);
    column(archive, tile.indices, itself, {1});
    expect(
        tile.exposed_indices <= tile.indices.size() && tile.exposed_indices % 3 == 0 &&
            tile.indices.size() % 3 == 0 &&
            std::ranges::all_of(tile.indices, [&](std::uint32_t index) { return index < vertices.size(); }),
        "a triangle lacks a corner");
}

static void serialize(auto& archive, Appearance& look) {
    archive(look.wall, look.roof, look.glow, look.material, look.is_styled, look.storeys, look.is_marked);
}

static void serialize(auto& archive, SceneBuilding& building) {
    archive(building.appearance, building.top_m, building.whole_top_m, building.group_id, building.years);
}

static void serialize(auto& archive, TerrainLevel& level) {
    archive(level.elevation, level.water_depth);
}

static void serialize(auto& archive, CoverShape& shape) {
    archive(shape.kind, shape.area, shape.line, shape.width_m, shape.is_raised, shape.years);
}

static void serialize(auto& archive, LayerImages& images) {
    for (std::vector<glm::u8vec4>* map : {&images.color, &images.normal, &images.roughness}) {
        pixels(archive, *map, LayerImages::side);
    }
}

static void serialize(auto& archive, ModelTexture& texture) {
    archive(texture.side);
    expect(
        texture.side >= ModelTexture::least_side && std::has_single_bit(static_cast<unsigned>(texture.side)),
        "a texture has no sound size");
    pixels(archive, texture.pixels, texture.side);
    expect(std::ssize(texture.pixels) == std::int64_t{texture.side} * texture.side, "a texture lacks pixels");
}

template <class Archive>
static void serialize(Archive& archive, SiteImages& images) {
    std::map<std::uint32_t, LayerImages> layers(images.layers.begin(), images.layers.end());
    archive(layers, images.photo, images.mask, images.sky.size, images.sky.pixels, images.models);
    if constexpr (reads<Archive>) {
        images.layers = {layers.begin(), layers.end()};
    }
    pixels(archive, images.facade, LayerImages::side);
}

static void serialize(auto& archive, PlantedTree& planted) {
    archive(planted.tree.place, planted.tree.height_m, planted.tree.crown_m, planted.tree.kind,
            planted.tree.years, planted.foot_z);
}

static void serialize(auto& archive, Grove& grove) {
    archive(grove.bounds, grove.trees);
}

static void serialize(auto& archive, Dress& dress) {
    archive(dress.facade, dress.finish, dress.roofing, dress.has_shutters, dress.wall, dress.roof);
}

static void serialize(auto& archive, PropGroup& group) {
    archive(group.origin, group.bounds);
    std::vector<Prop>& props = group.props;
    length(archive, props);
    for (Prop& prop : props) {
        archive(prop.kind);
        expect(prop.kind < PropKind::count, "a prop is of no kind");
    }
    for (int axis = 0; axis < 3; ++axis) {
        column(
            archive, props, [=](Prop & one) -> auto& { return one.foot[axis]; }, {1}, 1.0 / 128);
        column(
            archive, props, [=](Prop & one) -> auto& { return one.size[axis]; }, {1}, 1.0 / 128);
    }
    column(
        archive, props, [](Prop & one) -> auto& { return one.heading; }, {1}, 1.0 / 4096);
    column(
        archive, props, [](Prop & one) -> auto& { return one.slope; }, {1}, 1.0 / 256);
    column(archive, props, [](Prop & one) -> auto& { return one.color.hex; }, {1});
    column(archive, props, [](Prop & one) -> auto& { return one.building; }, {1});
    column(archive, props, [](Prop & one) -> auto& { return one.years.from; }, {1});
    column(archive, props, [](Prop & one) -> auto& { return one.years.until; }, {1});
}

static void serialize(auto& archive, Ribbon& ribbon) {
    archive(ribbon.points, ribbon.width_m, ribbon.start_m, ribbon.support, ribbon.paving, ribbon.marking,
            ribbon.lanes, ribbon.verge_m, ribbon.piers, ribbon.years);
}

static void serialize(auto& archive, ResultOverlay& overlay) {
    archive(overlay.title, overlay.heights, overlay.range, overlay.ramp, overlay.classes, overlay.fades,
            overlay.of_leaves, overlay.values.corner, overlay.values.cell_m, overlay.values.size);
    // A float's bits grow with its value, so their differences are small too.
    std::vector<std::int32_t> bits(overlay.values.values.size());
    std::ranges::transform(overlay.values.values, bits.begin(),
                           [](float value) { return std::bit_cast<std::int32_t>(value); });
    length(archive, bits);
    column(archive, bits, itself, {1});
    if constexpr (reads<std::remove_reference_t<decltype(archive)>>) {
        overlay.values.values.resize(bits.size());
        std::ranges::transform(bits, overlay.values.values.begin(),
                               [](std::int32_t value) { return std::bit_cast<float>(value); });
    }
    length(archive, overlay.walls);
    column(archive, overlay.walls, [](WallCell & wall) -> auto& { return wall.side; }, {1});
    for (int axis = 0; axis < 2; ++axis) {
        column(archive, overlay.walls, [=](WallCell & wall) -> auto& { return wall.cell[axis]; }, {1});
    }
    column(
        archive, overlay.walls, [](WallCell & wall) -> auto& { return wall.depth_m; }, {1}, packed_step_m);
    for (WallCell& wall : overlay.walls) {
        archive(wall.value);
    }
}

static void serialize(auto& archive, Legend::Entry& entry) {
    archive(entry.color, entry.text);
}

static void serialize(auto& archive, PlacedLabel& label) {
    archive(label.place, label.text, label.is_optional);
}

static void serialize(auto& archive, Legend& legend) {
    archive(legend.title, legend.ramp, legend.swatches);
}

static void serialize(auto& archive, Presentation& presentation) {
    archive(presentation.appearances, presentation.legend, presentation.labels, presentation.overlay,
            presentation.outlines, presentation.bare_days);
}

namespace {

/// Stores the points of all the lines together, to a sixteenth of a metre and of a second.
template <class Archive>
void streaks(Archive& archive, std::shared_ptr<const Streaks>& kept) {
    Streaks lines = kept ? *kept : Streaks();
    length(archive, lines);
    Streamline points;
    for (Streamline& line : lines) {
        length(archive, line);
        points.insert(points.end(), line.begin(), line.end());
    }
    for (int axis = 0; axis < 4; ++axis) {
        column(
            archive, points, [axis](auto& point) -> auto& { return point[axis]; }, {1, 1}, 1.0 / 16);
    }
    if constexpr (reads<Archive>) {
        for (auto next = points.begin(); Streamline & line : lines) {
            std::copy_n(std::exchange(next, next + std::ssize(line)), line.size(), line.begin());
        }
        kept = lines.empty() ? nullptr : std::make_shared<Streaks>(std::move(lines));
    }
}

}  // namespace

template <class Archive>
static void serialize(Archive& archive, BundledColumn& one) {
    archive(one.name, one.quantity, one.scenario, one.decimals, one.is_of_sensors, one.colours, one.legend,
            one.painted, one.series, one.hour_start_s);
    streaks(archive, one.streaks);
    // Each value is stored as a count of its last decimal. Even counts are values, and 1 is NaN.
    const double steps = std::pow(10, one.decimals);
    Integers counts(one.values.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
        counts[i] = std::isfinite(one.values[i]) ? 2 * std::llround(one.values[i] * steps) : 1;
    }
    length(archive, one.values);
    counts.resize(one.values.size());
    column(archive, counts, itself, {1});
    for (std::size_t i = 0; reads<Archive> && i < counts.size(); ++i) {
        one.values[i] = counts[i] == 1 ? std::numeric_limits<float>::quiet_NaN()
                                       : static_cast<float>(static_cast<double>(counts[i]) / 2 / steps);
    }
}

static void serialize(auto& archive, BundledRow& row) {
    archive(row.name, row.building, row.cells, row.summary, row.outline, row.facing);
    bool has_bounds = !row.bounds.empty();
    archive(has_bounds);
    if (has_bounds) {
        archive(row.bounds);
    }
    length(archive, row.sensors);
    column(archive, row.sensors, itself, {1});
}

static void serialize(auto& archive, BundledTable& table) {
    archive(table.is_of_wholes, table.noun, table.headings, table.rows);
}

static void serialize(auto& archive, BundledRun& run) {
    archive(run.option, run.rule, run.conditions, run.layout, run.columns, run.first_column, run.tables,
            run.list_title, run.failures, run.labels, run.outlines, run.depends_on_sun);
    expect(!run.columns.empty(), "a result has no column");
}

static void serialize(auto& archive, Assignment& assignment) {
    archive(assignment.key, assignment.value);
}

static void serialize(auto& archive, BundledView& view) {
    archive(view.name, view.settings);
}

static void serialize(auto& archive, Calendar::Offset& offset) {
    archive(offset.from_unix_s, offset.seconds);
}

// NOLINTEND(misc-const-correctness, misc-use-anonymous-namespace)

namespace {

void all_but_the_sites(auto& archive, auto& bundle) {
    archive(bundle.credits, bundle.name, bundle.settings, bundle.calendar.year, bundle.calendar.lon,
            bundle.calendar.offsets, bundle.instant.unix_s, bundle.site_tables, bundle.options, bundle.study,
            bundle.runs, bundle.views);
}

/// Calls `part` for each piece of a scene that design options may have in common.
void for_each_part(auto& scene, const auto& part) {
    auto& land = scene.land;
    part(scene.origin.lat, scene.origin.lon, scene.bounds, scene.buildings, scene.standing,
         land.terrain.has_relief, land.terrain.known, land.terrain.data_cell_m, land.terrain.tangent_point,
         land.cover.mapped, land.extent, land.lowest_m, land.highest_m, land.has_water);
    part(scene.streets);
    part(land.terrain.levels);
    part(land.relief);
    part(land.cover.shapes);
    part(land.images);
    part(land.blocks);
    part(scene.ribbons);
    part(scene.former_tiles, scene.years);
    part(scene.is_decorated, scene.dresses, scene.base.outline, scene.base.depth_m);
    part(scene.prop_groups);
    for (auto& grove : scene.groves) {
        part(grove);
    }
    for (auto& tile : scene.tiles) {
        part(tile);
    }
}

/// Writes each part only the first time that its bytes occur. Every time, it writes the part's number.
class PartWriter {
public:
    explicit PartWriter(cereal::BinaryOutputArchive& archive) : archive_(archive) {}

    void write(const auto&... values) {
        std::ostringstream stream;
        cereal::BinaryOutputArchive own(stream);  // NOLINT(misc-const-correctness): writing changes it.
        own(values...);
        const auto [entry, is_new] =
            numbers_.try_emplace(std::move(stream).str(), static_cast<std::uint32_t>(numbers_.size()));
        archive_(entry->second);
        if (is_new) {
            archive_(entry->first);
        }
    }

private:
    cereal::BinaryOutputArchive& archive_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
};

class PartReader {
public:
    explicit PartReader(ByteReader& archive) : archive_(archive) {}

    void read(auto&... values) {
        std::uint32_t number = 0;
        archive_(number);
        expect(number <= parts_.size(), "a part is missing");
        if (number == parts_.size()) {
            parts_.push_back(archive_.take_text());
        }
        ByteReader own(parts_[number]);  // NOLINT(misc-const-correctness): reading changes it.
        own(values...);
    }

private:
    ByteReader& archive_;
    std::vector<std::string_view> parts_;
};

/// Writes the attributes. For each entry of a row, the layout holds its name's index plus 1 and its value's
/// length. A 0 ends the row.
void write_attributes(cereal::BinaryOutputArchive& archive, const AttributeTable& table, std::size_t rows) {
    Integers layout;
    std::string text;
    for (std::size_t row = 0; row < rows; ++row) {
        for (const AttributeTable::Entry& entry : table.row(row)) {
            layout.insert(layout.end(), {entry.name + 1, entry.length});
            text += table.value(entry);
        }
        layout.push_back(0);
    }
    archive(table.names(), pack_column(layout, {}), text);
}

AttributeTable read_attributes(ByteReader& archive) {
    std::vector<std::string> names;
    std::string bytes;
    std::string text;
    archive(names, bytes, text);
    const Integers layout = unpack_column(bytes, {});
    AttributeTable table;
    for (std::size_t i = 0, offset = 0; i < layout.size(); ++i) {
        if (layout[i] == 0) {
            table.commit_row();
            continue;
        }
        expect(
            layout[i] > 0 && layout[i] <= std::ssize(names) && i + 1 < layout.size() && offset <= text.size(),
            "an attribute is cut short");
        const std::string& name = names[static_cast<std::size_t>(layout[i] - 1)];
        const auto size = static_cast<std::size_t>(layout[++i]);
        table.add(name, std::string_view(text).substr(offset, size));
        offset += size;
    }
    return table;
}

void write_scene(cereal::BinaryOutputArchive& archive, PartWriter& parts, const Scene& scene) {
    length(archive, scene.groves);
    length(archive, scene.tiles);
    for_each_part(scene, [&](const auto&... values) { parts.write(values...); });
}

std::shared_ptr<const Scene> read_scene(ByteReader& archive, PartReader& parts) {
    const auto scene = std::make_shared<Scene>();
    length(archive, scene->groves);
    length(archive, scene->tiles);
    for_each_part(*scene, [&](auto&... values) { parts.read(values...); });
    return scene;
}

void write_site(cereal::BinaryOutputArchive& archive, PartWriter& parts, const BundledSite& site) {
    write_scene(archive, parts, *site.scene);
    archive(site.option, *site.presentation, site.height_sources, site.names, site.aliases, site.proposed,
            site.absent, site.presentation->decorated != nullptr);
    if (site.presentation->decorated) {
        write_scene(archive, parts, *site.presentation->decorated);
    }
    write_attributes(archive, site.attributes, site.scene->buildings.size());
}

void read_site(ByteReader& archive, PartReader& parts, BundledSite& site) {
    const auto presentation = std::make_shared<Presentation>();
    site.scene = read_scene(archive, parts);
    bool is_decorated = false;
    archive(site.option, *presentation, site.height_sources, site.names, site.aliases, site.proposed,
            site.absent, is_decorated);
    presentation->decorated = is_decorated ? read_scene(archive, parts) : nullptr;
    site.attributes = read_attributes(archive);
    site.presentation = presentation;
}

}  // namespace

std::string pack_bundle(const SceneBundle& bundle) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive archive(stream);
    PartWriter parts(archive);
    write_site(archive, parts, bundle);
    length(archive, bundle.other_options);
    for (const BundledSite& site : bundle.other_options) {
        write_site(archive, parts, site);
    }
    all_but_the_sites(archive, bundle);
    archive(static_cast<std::uint32_t>(bundle.first_run));
    return std::move(stream).str();
}

SceneBundle unpack_bundle(std::string_view bytes) {
    ByteReader archive(bytes);
    PartReader parts(archive);
    SceneBundle bundle;
    try {
        read_site(archive, parts, bundle);
        length(archive, bundle.other_options);
        for (BundledSite& site : bundle.other_options) {
            read_site(archive, parts, site);
        }
        all_but_the_sites(archive, bundle);
        count(archive, bundle.first_run);
    } catch (const cereal::Exception& error) {
        fail("this packed site is damaged, or is of another build: {}.", error.what());
    }
    return bundle;
}

}  // namespace sunfield
