#include "export/results/result_style.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/cells.h"
#include "core/fail.h"
#include "export/results/shown_column.h"
#include "site/color_scale.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_shown_sensors = 6'000'000;

bool is_on_wall(const Sensor& sensor) {
    return std::abs(sensor.normal.z) < least_roof_normal_z;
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

void colour_by_ramp(const ResultColumn& column, std::span<const Sensor> sensors, const StyleSettings& style,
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

/// Returns the feature on which a building's label stands. An outline that its parts replace has no
/// footprint, so one of those takes it.
std::optional<std::size_t> label_holder(std::size_t building, const Site& site) {
    if (!site.buildings[building].footprint.empty()) {
        return building;
    }
    const auto part = std::ranges::find_if(site.buildings, [&](const Building& one) {
        return one.group_id == site.buildings[building].group_id && !one.footprint.empty();
    });
    return part == site.buildings.end() ? std::nullopt
                                        : std::optional<std::size_t>(part - site.buildings.begin());
}

/// Labels the buildings that a rule finds harmed, or without a rule the few that lose most.
void label_the_worst(const StudyResult& result, const Site& site, std::vector<Label>& labels) {
    constexpr std::size_t most_harmed = 40;
    constexpr std::size_t most_losing = 6;
    const bool is_judged = !result.report.pass_mark.empty();
    const ResultTable& table = result.table(is_judged ? SubjectKind::place : SubjectKind::building);
    const ResultColumn* losing = table.with_role(ColumnRole::affected_area);
    for (std::size_t i = 0; i < std::min(table.rows.size(), is_judged ? most_harmed : most_losing); ++i) {
        const ResultRow& row = table.rows[i];
        const bool is_wanted =
            row.building && (is_judged ? row.is_urgent : losing != nullptr && losing->numbers[i] > 0);
        const std::optional<std::size_t> holder =
            is_wanted ? label_holder(*row.building, site) : std::nullopt;
        if (holder && std::ranges::count(labels, *holder, &Label::building) == 0) {
            labels.push_back({*holder, row.name});
        }
    }
}

/// Outlines and names the open spaces that have a row, after the buildings' labels.
void mark_spaces(const StudyResult& result, const Site& site, Presentation& presentation) {
    std::set<std::size_t> marked;
    for (const ResultRow& row : result.table(SubjectKind::space).rows) {
        if (row.subject >= site.study_inputs.spaces.size() || !marked.insert(row.subject).second) {
            continue;
        }
        const Footprint& area = site.study_inputs.spaces[row.subject].area;
        const auto on_ground = [&](glm::dvec2 place) { return glm::dvec3(place, site.terrain.z(place)); };
        presentation.labels.push_back({on_ground(interior_point(area)), row.name, true});
        for (const Polygon& polygon : area) {
            std::ranges::transform(polygon.front(), std::back_inserter(presentation.outlines.emplace_back()),
                                   on_ground);
        }
    }
}

/// Returns a table's column with a row for each sensor. Where a subject has several rows, its first counts.
ResultColumn on_sensors(const ResultColumn& column, const ResultTable& table, std::size_t sensors) {
    ResultColumn spread{.name = column.name, .numbers = std::vector(sensors, no_value)};
    for (std::size_t row = table.sensors.size(); row-- > 0 && table.kind != SubjectKind::building;) {
        for (const std::uint32_t sensor : table.sensors[row]) {
            spread.numbers[sensor] = column.number(row);
        }
    }
    return spread;
}

/// Returns the colour of the first value of each building that has a row, and no sensors to stand for it.
std::vector<std::pair<std::size_t, Srgb>> building_colours(const ResultColumn& column,
                                                           const ResultTable& table,
                                                           const ResultOverlay& overlay, const Site& site) {
    const auto key_of = [&](std::size_t building) {
        return table.is_by_group ? site.buildings[building].group_id : building;
    };
    std::map<std::size_t, Srgb> colors;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const float value = column.number(row);
        const std::optional<std::size_t> building = table.rows[row].building;
        if (building && !std::isnan(value) &&
            (table.kind == SubjectKind::building || table.sensors.at(row).empty())) {
            const double fraction =
                std::clamp((value - overlay.range.x) / (overlay.range.y - overlay.range.x), 0.0, 1.0);
            const double stop =
                overlay.classes.empty() ? fraction * static_cast<double>(overlay.ramp.size() - 1) : value;
            colors.try_emplace(key_of(*building), overlay.ramp.at(std::lround(stop)));
        }
    }
    std::vector<std::pair<std::size_t, Srgb>> painted;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        // The proposal keeps its own mark.
        if (const auto found = colors.find(key_of(i));
            found != colors.end() && site.buildings[i].phase != Phase::proposed) {
            painted.emplace_back(i, found->second);
        }
    }
    return painted;
}

/// The renderer's normals are rounded, so a wall that runs almost diagonally is listed under both of its
/// sides.
void add_wall_cells(const Sensor& sensor, float value, const Region& region, std::vector<WallCell>& walls) {
    const glm::dvec3 on_wall = sensor.place - standoff_m * sensor.normal;
    const glm::dvec3 along_x = glm::dvec3(sensor.normal) * glm::dvec3(1.02, 1, 1);
    const glm::dvec3 along_y = glm::dvec3(sensor.normal) * glm::dvec3(1, 1.02, 1);
    walls.push_back(region.wall_cell(on_wall, along_x));
    walls.back().value = value;
    if (side_of(along_y) != side_of(along_x)) {
        walls.push_back(region.wall_cell(on_wall, along_y));
        walls.back().value = value;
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
        if (std::isnan(column.number(i))) {
            continue;
        }
        if (sensor.surface == Surface::facade || (sensor.surface == Surface::point && is_on_wall(sensor))) {
            add_wall_cells(sensor, column.number(i), region, overlay.walls);
            continue;
        }
        const glm::ivec2 cell =
            sensor.surface == Surface::point ? region.cell_at(sensor.place) : region.cell_of(sensor.index);
        const float z = sensor.surface == Surface::ground
                            ? static_cast<float>(terrain.z(sensor.place))
                            : sensor.place.z - static_cast<float>(sensor.surface == Surface::roof
                                                                      ? result.sensor_options.roof_height_m
                                                                      : 0);
        if (has_grid && is_gap(overlay.values[cell])) {
            overlay.values[cell] = column.number(i);
            overlay.heights[cell] = z;
        } else {
            overlay.walls.push_back({plan_side, cell, z, column.number(i)});
        }
    }
}

/// Returns the camera settings for a top view of the result's focus. `aspect` is width over height.
Assignments plan_camera(const StudyResult& result, double aspect) {
    const Box2& box = result.focus;
    return automatic_camera() +
           Assignments{
               {"camera.framing", "top"},
               {"camera.target", to_toml(glm::dvec3(box.centre(), 0))},
               {"camera.width", to_toml(1.04 * std::max({box.size().x, box.size().y * aspect, 1.0}))}};
}

Assignments camera_for(const StudyResult& result, const Scene& scene, Framing framing, glm::dvec2 size) {
    const double aspect = size.x / size.y;
    if (framing != Framing::aerial) {
        return framing == Framing::top ? plan_camera(result, aspect) : Assignments();
    }
    Assignments aerial =
        automatic_camera() + Assignments{{"camera.framing", "aerial"}, {"camera.pitch", "50"}};
    if (result.is_whole_site) {
        return aerial;
    }
    const auto losses = std::ranges::find_if(result.columns, is_of_loss);
    const bool is_loss = losses != result.columns.end();
    const Box2 box = is_loss ? where_lost(result, *losses, scene) : result.focus;
    const double bearing_deg = (scene.origin.lat >= 0 ? 0 : 180) + (is_loss ? -25 : 12);
    const double height_m = std::max(proposal_bounds(scene).size().z, 0.0);
    const bool is_of_streets = result.is_of_streets;
    const double distance_m =
        std::max(2.3 * box.size().x / aspect,
                 (is_of_streets && !result.sensor_options.facades ? 1.75 : 2) * box.size().y +
                     (is_of_streets ? 1.8 : 0.8) * height_m) +
        30;
    return aerial + Assignments{{"camera.target",
                                 to_toml(glm::dvec3(box.centre(), scene.land.terrain.z(box.centre())))},
                                {"camera.distance", to_toml(distance_m)},
                                {"camera.fov", "30"},
                                {"camera.pitch", is_loss         ? "28"
                                                 : is_of_streets ? "33"
                                                                 : "45"},
                                {"camera.bearing", to_toml(bearing_deg)}};
}

}  // namespace

Ramp ramp_of(const ResultColumn& column, std::span<const Sensor> sensors, StyleSettings style) {
    const std::size_t rows = std::max(column.numbers.size(), column.vectors.size());
    const double step = std::pow(10, -column.decimals);
    const bool is_loss = is_of_loss(column);
    std::vector<double> sorted;
    for (std::size_t i = 0; i < rows; i += rows / 200'000 + 1) {
        // Sensors under the proposal cannot be seen, so they do not affect the scale.
        if (const float value = column.number(i); std::isfinite(value) &&
                                                  (sensors.empty() || !sensors[i].is_built_over) &&
                                                  !(is_loss && value <= 0)) {
            sorted.push_back(std::round(value / step) * step);
        }
    }
    if (is_loss || sorted.empty()) {
        sorted.insert(sorted.end(), sorted.size() / 50 + 1, 0);
    }
    const bool is_change = column.role == ColumnRole::change;
    for (std::size_t i = is_change ? sorted.size() : 0; i-- > 0;) {
        sorted.push_back(-sorted[i]);
    }
    std::ranges::sort(sorted);
    const char* usual = is_loss                  ? "#e6e4e0,#f9cf6a,#f6953f,#e2502b,#a8172c,#5c0a33"
                        : is_change              ? "#1f4f9e,#7fb4dc,#eeece8,#f0a070,#b5182b"
                        : column.ramp != nullptr ? column.ramp
                                                 : "sun";
    style.ramp = lower(style.ramp) == "auto" ? usual : style.ramp;
    // The slack keeps a day of 12.1 hours from stretching the scale to 16.
    return ramp_for(sorted, style, 0.03);
}

ColumnColours colours_of(const ShownColumn& shown, const StudyResult& result, const Site& site,
                         const StyleSettings& style) {
    const ResultColumn& column = *shown.column;
    ColumnColours colours;
    colours.overlay.title = colours.legend.title = column.heading();
    colours.overlay.of_leaves = column.of_leaves;
    if (column.type() == ColumnType::classes) {
        colour_by_classes(column, colours.overlay, colours.legend);
    } else {
        colour_by_ramp(column, shown.table == nullptr ? result.sensors : std::span<const Sensor>(), style,
                       colours.overlay, colours.legend);
    }
    if (shown.table != nullptr) {
        colours.painted = building_colours(column, *shown.table, colours.overlay, site);
    }
    return colours;
}

ResultColumn at_sensors(const ShownColumn& shown, const StudyResult& result) {
    if (result.sensors.size() > most_shown_sensors) {
        refuse("a picture can show {} sensors. Use a wider --grid, or write only .tif, .csv or .gpkg.",
               grouped(most_shown_sensors));
    }
    return shown.table == nullptr ? *shown.column
                                  : on_sensors(*shown.column, *shown.table, result.sensors.size());
}

ResultOverlay layout_of(const StudyResult& result, const Terrain& terrain) {
    ResultColumn indices{.name = "index", .numbers = std::vector<float>(result.sensors.size())};
    std::iota(indices.numbers.begin(), indices.numbers.end(), 0.F);
    ResultOverlay layout;
    lay_out_values(result, indices, terrain, layout);
    return layout;
}

Presentation marks_of(const StudyResult& result, const Site& site) {
    SiteStyle style;
    label_the_worst(result, site, style.labels);
    Presentation marks = present(site, std::move(style));
    mark_spaces(result, site, marks);
    return marks;
}

Presentation present_result(const StudyResult& result, const LoadedScene& loaded, SiteStyle style,
                            const Settings& settings) {
    const ShownColumn shown = shown_column(result, settings.study.show);
    ColumnColours colours = colours_of(shown, result, loaded.site, settings.style);
    style.legend = std::move(colours.legend);
    lay_out_values(result, at_sensors(shown, result), loaded.scene.land.terrain, colours.overlay);
    for (const auto& [building, color] : colours.painted) {
        style.restyle(loaded.site, building) = {.wall = color, .roof = color, .is_styled = true};
    }
    if (is_of_loss(*shown.column) || shown.column->role == ColumnRole::verdict) {
        label_the_worst(result, loaded.site, style.labels);
    }
    if (const std::optional<Srgb> own =
            result.maps.empty() ? std::nullopt : result.maps.front().proposal_color;
        own && settings.proposal.color == ProposalSettings().color) {
        mark_proposal(loaded.site,
                      {.color = *own, .marked = settings.proposal.marked, .option = "", .swap = ""}, style);
    }
    Presentation presentation = present(loaded.site, std::move(style));
    presentation.overlay = std::move(colours.overlay);
    presentation.streaks = shown.column->streaks;
    if (result.main_table == SubjectKind::space) {
        mark_spaces(result, loaded.site, presentation);
    }
    return presentation;
}

std::vector<const ResultColumn*> series_of(const ResultColumn& column, const StudyResult& result) {
    std::vector<const ResultColumn*> series;
    for (const ResultColumn& other : result.columns) {
        if (column.hour_start_s && other.hour_start_s && other.quantity == column.quantity) {
            series.push_back(&other);
        }
    }
    return series;
}

Interval range_of(std::span<const ResultColumn* const> series, const StyleSettings& style) {
    ResultColumn pooled{.name = "", .decimals = series.front()->decimals, .ramp = series.front()->ramp};
    for (const ResultColumn* hour : series) {
        for (std::size_t i = 0; i < hour->numbers.size(); i += hour->numbers.size() / 5000 + 1) {
            pooled.numbers.push_back(hour->numbers[i]);
        }
    }
    return ramp_of(pooled, {}, style).range;
}

ResultOverlay overlay_between(std::span<const ResultColumn* const> series, double hours, ResultOverlay model,
                              const StudyResult& result, const Terrain& terrain) {
    const double place = std::clamp(hours - 0.5, 0.0, static_cast<double>(series.size() - 1));
    const ResultColumn& earlier = *series[static_cast<std::size_t>(std::floor(place))];
    const ResultColumn& later = *series[static_cast<std::size_t>(std::ceil(place))];
    const auto mixed = [share = glm::fract(place)](float a, float b) { return glm::mix(a, b, share); };
    ResultColumn now{.name = earlier.name, .numbers = earlier.numbers};
    std::ranges::transform(earlier.numbers, later.numbers, now.numbers.begin(), mixed);
    model.walls.clear();
    lay_out_values(result, now, terrain, model);
    if (earlier.of_leaves && later.of_leaves) {
        model.of_leaves = mixed(*earlier.of_leaves, *later.of_leaves);
    }
    return model;
}

Assignments settings_for_result(const StudyResult& result, const Scene& scene, const ProjectSpec& spec) {
    const Settings settings = resolve(spec.chosen());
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
    const std::string& name = can_show(result, settings.study.show) ? settings.study.show : result.shown;
    const ShownColumn shown = can_show(result, name) ? shown_column(result, name) : ShownColumn();
    if (std::ranges::any_of(result.columns, [&](const ResultColumn& column) {
            return (column.streaks && column.name == result.shown) || column.hour_start_s;
        })) {
        // White streaks and strong colours show best against a darker town.
        suited = suited + Assignments{{"picture.exposure", "-1.5"}, {"sun.color", "#eef3ff"}};
    }
    if (shown.column != nullptr && shown.column->of_leaves) {
        // What a thermal picture does not measure is left dark and without colour.
        suited = suited + Assignments{{"picture.exposure", "-3.2"},
                                      {"trees.broadleaf_color", "#a5a9b0"},
                                      {"trees.conifer_color", "#969aa2"},
                                      {"water.color", "#7d8590"},
                                      {"layers.grass.color", "#b0b3b8"}};
    }
    suited.push_back(
        {"caption.title", settings.caption.title.empty() ? result.report.title : settings.caption.title});
    if (!result.day.empty()) {
        suited.push_back({"sun.time", result.day + "T12:00"});
    }
    if (!result.main_hour.empty()) {
        suited.push_back({"sun.time", shown.column != nullptr && shown.column->hour_start_s
                                          ? shown.column->position.time
                                          : result.main_hour});
    }
    if (settings.study.keeps_view) {
        return suited + spec.chosen();
    }
    const Assignments camera =
        aims_camera(spec.from_caller())
            ? Assignments()
            : camera_for(result, scene, resolve(spec.from_caller()).camera.framing, settings.picture.size);
    return spec.chosen() + suited + spec.from_caller() + camera;
}

}  // namespace sunfield
