#include "study/sensors/sensor_materials.h"

#include <algorithm>
#include <map>

#include "core/cells.h"
#include "material/building_material.h"

namespace sunfield {
namespace {

// The classes start with the kinds of wall in the order of WallMaterial, and end with those of CoverKind.
constexpr float roof_class = 4;
constexpr float unmapped_class = 5;
constexpr float first_cover_class = 6;

std::vector<ResultClass> material_classes() {
    return {{"masonry", {0xc4704f}},       {"concrete", {0xb9b4a8}}, {"glass", {0x6fc3df}},
            {"blank wall", {0x8a7f9c}},    {"roof", {0xe3c9a0}},     {"unmapped ground", {0xe6e4e0}},
            {"water", {0x2f6fb0}},         {"road", {0x6c707a}},     {"paving", {0xa5a9b2}},
            {"building plot", {0x7a6552}}, {"lawn", {0x8cc665}},     {"meadow", {0xc3d36b}},
            {"wood", {0x2f7343}},          {"sand", {0xf2dc8b}}};
}

/// Finds the land cover under each ground sensor, for one square of the site at a time.
void classify_ground(const Cover& cover, const StudyResult& result, std::vector<float>& classes) {
    const double cell_m = std::max(result.region.cell_m, 0.25);
    const double square_m = 256 * cell_m;
    std::map<std::pair<double, double>, std::vector<std::uint32_t>> squares;
    for (std::uint32_t i = 0; i < result.sensors.size(); ++i) {
        if (result.sensors[i].surface == Surface::ground) {
            const glm::dvec2 corner = glm::floor(glm::dvec2(result.sensors[i].place) / square_m) * square_m;
            squares[{corner.x, corner.y}].push_back(i);
        }
    }
    for (const auto& [square, sensors] : squares) {
        const glm::dvec2 corner(square.first, square.second);
        const Grid<CoverCell> cells =
            paint_cover(cover, Box2{corner, corner + square_m}.grown(cell_m), cell_m);
        for (const std::uint32_t i : sensors) {
            const CoverCell& distances = cells[cells.cell_at(result.sensors[i].place)];
            const auto* deepest = std::ranges::max_element(distances);
            constexpr std::uint8_t on_edge = 128;
            classes[i] = *deepest < on_edge
                             ? unmapped_class
                             : first_cover_class + static_cast<float>(deepest - distances.begin());
        }
    }
}

}  // namespace

void add_material_columns(const StudyContext& context, StudyResult& result) {
    const Scene& scene = context.loaded.scene;
    const std::vector<float> gaps(result.sensors.size(), no_value);
    ResultColumn classes{.name = "material",
                         .label = "Material",
                         .decimals = 0,
                         .numbers = gaps,
                         .classes = material_classes()};
    ResultColumn glazing{"glazing_pct", "Glazing", units::percent, 0, gaps};
    // A building is made of the same whether or not the pictures' look draws its windows.
    MaterialSettings settings(context.settings);
    settings.windows = true;
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        const Sensor& sensor = result.sensors[i];
        if (sensor.surface == Surface::roof) {
            classes.numbers[i] = roof_class;
        } else if (sensor.surface == Surface::facade) {
            const SceneBuilding& building = scene.buildings[sensor.building];
            const BuildingMaterial material = building_material(
                building.appearance, tint_of(building.group_id), building.whole_top_m, settings);
            classes.numbers[i] =
                static_cast<float>(material.wall) - static_cast<float>(WallMaterial::masonry);
            glazing.numbers[i] = 100 * material.window.width * material.window.height;
        }
    }
    classify_ground(scene.land.cover, result, classes.numbers);
    result.columns.push_back(std::move(classes));
    if (result.sensor_options.facades) {
        result.columns.push_back(std::move(glazing));
    }
    result.report.method.emplace_back(
        "Materials are those that the pictures draw, and change no figure. The ground's is its land cover. A "
        "wall's is the one that its "
        "building's data states, else a guess from its height, and its glazing is always a guess from that.");
}

}  // namespace sunfield
