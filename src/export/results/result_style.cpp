#include "export/results/result_style.h"

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "site/color_scale.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_shown_sensors = 6'000'000;

bool is_on_wall(const Sensor& sensor) {
    return std::abs(sensor.normal.z) < least_roof_normal_z;
}

const ResultColumn& shown_column(const StudyResult& result, const std::string& chosen) {
    const std::string wanted = chosen.empty() ? result.shown : lower(chosen);
    std::vector<std::string> names;
    for (const ResultColumn& column : result.columns) {
        if (column.type() == ColumnType::text || column.classes.size() > ResultOverlay::ramp_stops) {
            continue;
        }
        if (wanted.empty() || column.name == wanted) {
            return column;
        }
        names.push_back(column.name);
    }
    if (names.empty()) {
        refuse("this study has no figures at its sensors for a picture to show. Write a .csv or a .gpkg.");
    }
    refuse("study.show is {}, but must be one of {}.", in_quotes(wanted), join(names));
}

bool is_of_loss(const ResultColumn& column) {
    return column.role == ColumnRole::loss;
}

/// Returns a box around the proposal and the places that lose most.
Box2 where_lost(const StudyResult& result, const ResultColumn& column, const Scene& scene) {
    const float worst = std::ranges::max(column.numbers);
    Box2 box = plan(proposal_bounds(scene));
    for (std::size_t i = 0; i < column.numbers.size(); ++i) {
        if (column.numbers[i] > 0.12F * worst && result.focus.distance(result.sensors[i].place) == 0) {
            box.add(glm::dvec2(result.sensors[i].place));
        }
    }
    return box.grown(15);
}

/// Returns the colour ramp for a column. Most places lose nothing, so a ramp of losses is fitted to those
/// that do, and starts at the colour of clay.
Ramp ramp_of(const ResultColumn& column, const Sensors& sensors, StyleSettings style) {
    const bool is_loss = is_of_loss(column);
    std::vector<double> sorted;
    for (std::size_t i = 0; i < sensors.size(); i += sensors.size() / 200'000 + 1) {
        // Sensors under the proposal cannot be seen, so they do not affect the scale.
        if (const float value = column.number(i);
            std::isfinite(value) && !sensors[i].is_built_over && !(is_loss && value <= 0)) {
            sorted.push_back(value);
        }
    }
    if (is_loss || sorted.empty()) {
        sorted.insert(sorted.end(), sorted.size() / 50 + 1, 0);
    }
    std::ranges::sort(sorted);
    const char* usual = is_loss ? "#e6e4e0,#f9cf6a,#f6953f,#e2502b,#a8172c,#5c0a33" : "sun";
    style.ramp = lower(style.ramp) == "auto" ? usual : style.ramp;
    // The slack keeps a day of 12.1 hours from stretching the scale to 16.
    return ramp_for(sorted, style, 0.03);
}

void colour_by_ramp(const ResultColumn& column, const Sensors& sensors, const StyleSettings& style,
                    ResultOverlay& overlay, Legend& legend) {
    const Ramp ramp = ramp_of(column, sensors, style);
    overlay.range = {ramp.range.from, ramp.range.to};
    overlay.fades = is_of_loss(column);
    std::ranges::transform(ramp.entries, std::back_inserter(overlay.ramp), &Legend::Entry::color);
    legend.ramp = ramp.entries;
}

/// Gives each class its colour. The legend lists only those that occur.
void colour_by_classes(const ResultColumn& column, ResultOverlay& overlay, Legend& legend) {
    overlay.range = {0, ResultOverlay::ramp_stops - 1};
    for (const ResultClass& one : column.classes) {
        if (std::ranges::count(column.numbers, static_cast<float>(overlay.classes.size())) > 0) {
            legend.swatches.push_back({one.color, one.name});
        }
        overlay.classes.push_back(one.name);
        overlay.ramp.push_back(one.color);
    }
}

void mark_proposal(const Site& site, Srgb color, SiteStyle& style) {
    const Srgb wall = Srgb::of_encoded(glm::pow(0.62F * color.linear(), glm::vec3(1 / 2.2F)));
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        if (site.buildings[i].phase == Phase::proposed) {
            style.restyle(site, i) = {.wall = wall, .roof = color, .is_styled = true};
        }
    }
}

/// Labels the buildings in the first rows of the report, so that they can be found in the picture.
void label_the_worst(const ResultTable& table, const Site& site, std::vector<Label>& labels) {
    const ResultColumn* losing = table.with_role(ColumnRole::affected_area);
    for (std::size_t row = 0; losing != nullptr && row < std::min<std::size_t>(table.rows.size(), 6); ++row) {
        // An outline that its parts replace has no footprint for the label to stand on, so a part takes it.
        std::size_t building = table.rows[row].subject;
        if (site.buildings[building].footprint.empty()) {
            building = std::ranges::find_if(site.buildings,
                                            [&](const Building& part) {
                                                return part.group_id == site.buildings[building].group_id &&
                                                       !part.footprint.empty();
                                            }) -
                       site.buildings.begin();
        }
        if (losing->numbers[row] > 0 && building < site.buildings.size() &&
            std::ranges::count(labels, building, &Label::building) == 0) {
            labels.push_back({building, table.rows[row].name});
        }
    }
}

/// Puts each sensor's value where the renderer and the viewers look for it. The plan has a grid unless most
/// of that would be empty, and whatever no grid holds is listed with the walls.
void lay_out_values(const StudyResult& result, const ResultColumn& column, const Terrain& terrain,
                    ResultOverlay& overlay) {
    const Region& region = result.region;
    const bool has_grid = region.cell_count() <= std::clamp<std::uint64_t>(6 * result.sensors.size(),
                                                                           1'000'000, 2 * most_shown_sensors);
    overlay.values =
        has_grid ? region.grid(no_value) : Grid<float>({region.corner, region.corner}, region.cell_m, 0);
    overlay.heights = grid_like(overlay.values, 0.F);
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        const Sensor& sensor = result.sensors[i];
        if (sensor.surface == Surface::facade || (sensor.surface == Surface::point && is_on_wall(sensor))) {
            overlay.walls.push_back(
                region.wall_cell(glm::dvec3(sensor.place - standoff_m * sensor.normal), sensor.normal));
            overlay.walls.back().value = column.number(i);
            continue;
        }
        const glm::ivec2 cell =
            sensor.surface == Surface::point ? region.cell_at(sensor.place) : region.cell_of(sensor.index);
        const float z =
            sensor.surface == Surface::ground ? static_cast<float>(terrain.z(sensor.place)) : sensor.place.z;
        if (has_grid && is_gap(overlay.values[cell])) {
            overlay.values[cell] = column.number(i);
            overlay.heights[cell] = z;
        } else {
            overlay.walls.push_back({plan_side, cell, z, column.number(i)});
        }
    }
}

/// Tells whether the caller has placed the camera by any setting but `camera.framing`.
bool aims_camera(const Assignments& from_caller) {
    const Settings chosen = resolve(from_caller);
    return std::ranges::any_of(setting_table(), [&](const Setting& setting) {
        return setting.name.starts_with("camera.") && setting.name != "camera.framing" &&
               setting.toml(chosen) != setting.toml(Settings());
    });
}

Assignments clear_camera() {
    Assignments cleared{{"camera.zoom", "1"}};
    for (const char* name : {"position", "target", "bearing", "pitch", "distance", "fov", "width", "shift"}) {
        cleared.push_back({std::string("camera.") + name, "auto"});
    }
    return cleared;
}

Assignments camera_for(const StudyResult& result, const ResultColumn& column, const Scene& scene,
                       Framing framing, glm::dvec2 size) {
    const double aspect = size.x / size.y;
    if (framing != Framing::aerial) {
        return framing == Framing::top ? plan_camera(result, aspect) : Assignments();
    }
    Assignments aerial = clear_camera() + Assignments{{"camera.framing", "aerial"}, {"camera.pitch", "50"}};
    if (result.is_whole_site) {
        return aerial;
    }
    const bool is_loss = is_of_loss(column);
    const Box2 box = is_loss ? where_lost(result, column, scene) : result.focus;
    const double bearing_deg = (scene.origin.lat >= 0 ? 0 : 180) + (is_loss ? -25 : 12);
    const double height_m = std::max(proposal_bounds(scene).size().z, 0.0);
    const double distance_m = std::max(2.3 * box.size().x / aspect, 2 * box.size().y + 0.8 * height_m) + 30;
    return aerial + Assignments{{"camera.target",
                                 to_toml(glm::dvec3(box.centre(), scene.land.terrain.z(box.centre())))},
                                {"camera.distance", to_toml(distance_m)},
                                {"camera.fov", "30"},
                                {"camera.pitch", is_loss ? "28" : "45"},
                                {"camera.bearing", to_toml(bearing_deg)}};
}

}  // namespace

Assignments plan_camera(const StudyResult& result, double aspect) {
    const Box2& box = result.focus;
    return clear_camera() +
           Assignments{
               {"camera.framing", "top"},
               {"camera.target", to_toml(glm::dvec3(box.centre(), 0))},
               {"camera.width", to_toml(1.04 * std::max({box.size().x, box.size().y * aspect, 1.0}))}};
}

Presentation present_result(const StudyResult& result, const LoadedScene& loaded, SiteStyle style,
                            const Settings& settings) {
    if (result.sensors.size() > most_shown_sensors) {
        refuse("a picture can show {} sensors. Use a wider --grid, or write only .tif, .csv or .gpkg.",
               grouped(most_shown_sensors));
    }
    const ResultColumn& column = shown_column(result, settings.study.show);
    ResultOverlay overlay;
    overlay.title = column.heading();
    style.legend = {overlay.title, {}, {}};
    if (column.type() == ColumnType::classes) {
        colour_by_classes(column, overlay, style.legend);
    } else {
        colour_by_ramp(column, result.sensors, settings.style, overlay, style.legend);
    }
    lay_out_values(result, column, loaded.scene.land.terrain, overlay);
    mark_proposal(loaded.site, settings.proposal.color, style);
    if (is_of_loss(column) || column.role == ColumnRole::verdict) {
        label_the_worst(result.table(SubjectKind::building), loaded.site, style.labels);
    }
    Presentation presentation = present(loaded.site, std::move(style));
    presentation.overlay = std::move(overlay);
    return presentation;
}

Assignments settings_for_result(const StudyResult& result, const Scene& scene, const ProjectSpec& spec) {
    const Settings settings = resolve(spec.chosen());
    const ResultColumn& column = shown_column(result, settings.study.show);
    Assignments suited{{"look", "clay"},
                       {"picture.tone_map", "neutral"},
                       {"picture.exposure", "-0.55"},
                       {"sun.color", "#fffaf4"},
                       {"ground.color", "#b4b9bf"},
                       {"ground.street_color", "#bfc2c6"},
                       {"water.color", "#6f93a8"},
                       {"trees.broadleaf_color", "#a3b596"},
                       {"trees.conifer_color", "#8fa58e"},
                       {"trees.variation", "0.2"},
                       {"shadows.enabled", "false"},
                       {"sky.haze", "0"},
                       {"clouds.coverage", "0"},
                       {"grass.enabled", "false"},
                       {"water.reflections", "0"},
                       {"outlines.strength", "0.3"},
                       {"caption.enabled", "true"}};
    for (const char* layer : {"grass", "soil", "rock", "sand", "paving", "road"}) {
        suited.push_back({fmt::format("layers.{}.color", layer), *layer == 'g' ? "#b9c0b8" : "#bfc2c6"});
    }
    suited.push_back(
        {"caption.title", settings.caption.title.empty() ? result.report.title : settings.caption.title});
    if (!result.day.empty()) {
        suited.push_back({"sun.time", result.day + "T12:00"});
    }
    const Assignments camera =
        aims_camera(spec.from_caller())
            ? Assignments()
            : camera_for(result, column, scene, resolve(spec.from_caller()).camera.framing,
                         settings.picture.size);
    return spec.chosen() + suited + spec.from_caller() + camera;
}

}  // namespace sunfield
