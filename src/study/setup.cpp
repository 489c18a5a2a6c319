#include "study/setup.h"

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "geo/time_zone.h"
#include "site/attribute_query.h"
#include "study/district.h"
#include "study/report_text.h"
#include "study/shared_work.h"

namespace sunfield {
namespace {

Moment moment_of(const StudyContext& context) {
    return parse_moment(context.settings.sun.time, context.settings.sun.zone, frame_of(context).place);
}

Box2 bounds_of_points(const StudyInputs& study_inputs) {
    Box2 box;
    std::ranges::for_each(study_inputs.points, [&](const SensorPoint& point) { box.add(point.place); });
    return box;
}

/// Estimates the area that will get sensors. Ground that is not measured does not count.
double surface_m2(const StudyContext& context, const Scope& scope, const SensorOptions& sensor_options) {
    const Site& site = context.loaded.site;
    const auto area_in = [&](const Box2& box) { return box.empty() ? 0 : box.size().x * box.size().y; };
    const double ground_m2 = sensor_options.ground ? area(scope.measured_ground()) : 0;
    double roofs_m2 = 0;
    for (std::size_t i = 0; i < site.buildings.size() && sensor_options.roofs; ++i) {
        const Footprint& footprint = site.buildings[i].footprint;
        roofs_m2 += scope.has_building(i)
                        ? std::min(area(footprint), area_in(bounds(footprint).overlap(scope.box)))
                        : 0;
    }
    roofs_m2 = scope.outline.empty() ? roofs_m2 : std::min(roofs_m2, area(scope.outline));
    // One row of sensors takes up a strip of wall that is as high as a cell.
    const double wall_height_m = sensor_options.row_m ? context.settings.study.grid_m.value_or(1) : 1e9;
    // Roofs mostly lie over the measured ground, and take the place of its sensors.
    return std::max(ground_m2, roofs_m2) +
           (sensor_options.facades ? facade_area_m2(context.loaded.scene, scope, wall_height_m) : 0);
}

void tell_of_points(const StudyContext& context, const PlacedPoints& placed, StudyResult& result) {
    const StudyInputs& study_inputs = context.loaded.site.study_inputs;
    result.point_notes.resize(result.sensor_options.in_both_scenarios ? study_inputs.points.size() : 0);
    const std::vector<std::string> all_names = distinct_point_names(study_inputs);
    const auto tell = [&](const std::vector<std::size_t>& points, const char* finding, const char* note) {
        std::vector<std::string> names;
        for (const std::size_t point : points) {
            names.push_back(all_names[point]);
            if (!result.point_notes.empty()) {
                result.point_notes[point] = note;
            }
        }
        if (!names.empty()) {
            result.report.add_caveat(
                fmt::format(fmt::runtime(finding), counted(names.size(), "point"), list_some(names, 8)));
        }
    };
    std::vector<std::size_t> built_over;
    for (const Sensor& sensor : placed.sensors) {
        if (sensor.is_built_over) {
            built_over.push_back(sensor.index);
        }
    }
    tell(built_over, "The proposal is built over {}, left with no light: {}.",
         "The proposal is built over it.");
    tell(placed.buried, "{} could not be measured, being under the ground: {}.",
         "Its level is under the ground.");
    tell(placed.replaced, "{} could not be measured, being on a building that the proposal replaces: {}.",
         "The proposal replaces its building.");
    tell(placed.indoors, "{} could not be measured, being inside a building: {}.",
         "It lies inside a building.");
    tell(placed.reversed, "Check the direction of {}, facing into a wall within 30 cm: {}.",
         "It faces into a wall. Its normal may be reversed.");
    if (!placed.reversed.empty()) {
        context.observer.warning(
            fmt::format("{} facing into a wall within 30 cm. A normal must point out of its building. The "
                        "first is number {} of the points.",
                        counted(placed.reversed.size(), "point"), placed.reversed.front() + 1));
    }
    if (!placed.indoors.empty()) {
        context.observer.warning(fmt::format(
            "{} inside a building, and left without a value. The first is number {} of the points.",
            counted(placed.indoors.size(), "point"), placed.indoors.front() + 1));
    }
}

void warn_of_curvature(const StudyContext& context, const Region& region) {
    constexpr double far_m = 30'000;
    const Terrain& terrain = context.loaded.scene.land.terrain;
    const double away_m = std::sqrt(2 * earth_radius_m * terrain.drops_within(region.box()).y);
    if (away_m > far_m) {
        context.observer.warning(fmt::format(
            "the study reaches {:.0f} km from the middle of the site, where the Earth's curvature tilts the "
            "terrain by {:.1f} degrees against the buildings and the sky. Figures there may be a few minutes "
            "or about 1% out. Study such a place on its own, with --around.",
            away_m / 1000, glm::degrees(away_m / earth_radius_m)));
    }
}

std::string surfaces_text(const Sensors& sensors, double cell_m) {
    std::vector<std::string> parts;
    const std::size_t windows = std::ranges::count_if(sensors, &Sensor::is_window);
    for (const Surface surface : {Surface::ground, Surface::roof, Surface::facade}) {
        const std::size_t count = std::ranges::count(sensors, surface, &Sensor::surface) -
                                  (surface == Surface::facade ? windows : 0);
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", grouped(count), name_of(surface)));
        }
    }
    std::string grid = parts.empty() ? "" : fmt::format("{}, {:g} m apart", join(parts), cell_m);
    if (windows == 0) {
        return grid;
    }
    return counted(windows, "assumed window") + (grid.empty() ? "" : " and " + grid);
}

void warn_of_the_edge(const StudyContext& context, const Region& region, const char* measured) {
    const std::optional<Circle>& read = context.settings.site.around;
    if (!read) {
        return;
    }
    constexpr double margin_m = 50;  // A 20 m house casts a shadow this long under a sun 22 degrees high.
    const glm::dvec2 centre = bounds(area_of(*read, context.loaded.site.origin)).centre();
    double furthest_m = 0;
    const Footprint shape = region.shape();
    for_each_point(
        shape, [&](glm::dvec2 point) { furthest_m = std::max(furthest_m, glm::distance(point, centre)); });
    if (furthest_m > read->radius_m - margin_m) {
        context.observer.warning(
            fmt::format("only the buildings within {:g} m were read, so places near that edge or beyond it "
                        "get too much {}. "
                        "Widen --around, and say where to measure with --area.",
                        read->radius_m, measured));
    }
}

/// A small scan's buildings reach its edge, so the ground around them can lie mostly beyond it.
void warn_of_unknown_ground(const StudyContext& context, const Sensors& sensors) {
    constexpr double tolerated_fraction = 0.1;
    const Terrain& terrain = context.loaded.scene.land.terrain;
    if (!terrain.has_relief || terrain.known.empty()) {
        return;
    }
    double all = 0;
    double outside = 0;
    for (const Sensor& sensor : sensors) {
        if (sensor.surface == Surface::ground) {
            all += 1;
            outside += lies_in(terrain.known, glm::dvec2(sensor.place)) ? 0 : 1;
        }
    }
    const double beyond = outside / std::max(all, 1.0);
    if (beyond > tolerated_fraction) {
        const glm::dvec2 low = glm::ceil(terrain.known.min);
        const glm::dvec2 high = glm::floor(terrain.known.max);
        context.observer.warning(fmt::format(
            "{:.0f}% of the study's ground lies beyond the elevation data, where the land is invented, and "
            "it counts in the figures for the ground. "
            "--area={:.0f},{:.0f},{:.0f},{:.0f} keeps to the data.",
            100 * beyond, low.x, low.y, high.x, high.y));
    }
}

void require_sensors(const StudyResult& result) {
    if (result.sensors.empty() && result.is_of_points) {
        refuse(
            "no point can be measured, since each lies under the ground, inside a building or on one that "
            "the proposal "
            "replaces. Check their places, and that z is metres above the ground.");
    }
    if (result.sensors.empty()) {
        refuse_no_sensors();
    }
}

/// Describes the sensors to the observer and in the report.
void describe_sensors(const StudyContext& context, StudyResult& result) {
    const Region& region = result.region;
    const SensorOptions& sensor_options = result.sensor_options;
    const std::string sensors =
        result.is_of_points
            ? counted(result.sensors.size(), "given point")
            : fmt::format("{}, {} {:.0f},{:.0f},{:.0f},{:.0f}", surfaces_text(result.sensors, region.cell_m),
                          !region.scope.outline.empty() ? "inside an outline in the area"
                          : region.scope.ground.empty() ? "over the area"
                                                        : "on parts of the area",
                          region.box().min.x, region.box().min.y, region.box().max.x, region.box().max.y);
    context.observer.note("Sensors: " + sensors);
    if (!result.is_of_points && sensor_options.ground) {
        warn_of_unknown_ground(context, result.sensors);
    }
    result.report.parameters.push_back({"Sensors", sensors});
    if (!result.is_of_points) {
        result.report.parameters.push_back(
            {"Sensor height", fmt::format("{:g} m above the ground, {:g} m off roofs and facades{}",
                                          sensor_options.height_m, standoff_m,
                                          sensor_options.row_m ? fmt::format(", on facades only {:g} m up",
                                                                             *sensor_options.row_m)
                                                               : "")});
    }
}

/// Returns the spacing of the grid, if the user or an earlier run of the same study has chosen it.
std::optional<double> chosen_cell_m(const StudyContext& context) {
    if (context.purpose == RunPurpose::rehearsal) {
        return std::nullopt;
    }
    if (context.district != nullptr) {
        return context.district->city->cell_m;
    }
    return context.shared != nullptr && context.shared->cell_m ? context.shared->cell_m
                                                               : context.settings.study.grid_m;
}

/// Prepares the scene for tracing. The runs for several options triangulate the terrain alike where they can,
/// so that what one has traced holds for the others.
TraceScene casters_for(const StudyContext& context, const Region& region, double spacing_m, bool with_trees) {
    SharedWork* shared = context.shared;
    const Box2 box = region.box();
    if (shared != nullptr && !shared->cell_m) {
        shared->cell_m = region.cell_m;
        shared->terrain_focus = box.grown(0.15 * glm::length(box.size()));
        shared->terrain_spacing_m = spacing_m;
    }
    const bool fits = shared != nullptr &&
                      shared->terrain_focus.distance(box.min) + shared->terrain_focus.distance(box.max) == 0;
    return {context.loaded.scene, fits ? shared->terrain_focus : box,
            fits ? shared->terrain_spacing_m : spacing_m, with_trees, context.kept};
}

Sensors place_grid(const TraceScene& casters, const Region& region, const SensorPlan& plan,
                   const SensorPartition& partition) {
    const bool has_windows = plan.place_windows && plan.options.facades;
    const Sensors windows = has_windows ? plan.place_windows(casters, region) : Sensors();
    SensorOptions options = plan.options;
    options.facades = options.facades && !has_windows;
    return partition.sensors([&](const Box2& own) {
        Sensors sensors = place_sensors(casters, region, options, own);
        if (has_windows) {
            sensors.insert(sensors.end(), windows.begin(), windows.end());
            put_in_order(sensors, region);
        }
        return sensors;
    });
}

/// Keeps a few hundred of the sensors, evenly spread through the list.
void thin_out(Sensors& sensors) {
    const std::size_t stride = sensors.size() / 500 + 1;
    for (std::size_t i = 0; i * stride < sensors.size(); ++i) {
        sensors[i] = sensors[i * stride];
    }
    sensors.resize((sensors.size() + stride - 1) / stride);
}

void trace_sensors(const StudyContext& context, const TraceScene& casters, const Sensors& sensors,
                   const SensorPartition& partition, const Tracing& trace) {
    if (context.shard_stream.is_shard()) {
        context.observer.note("Sensors in this shard: " + grouped(sensors.size()));
    }
    if (trace) {
        trace(SensorTracer(casters, sensors, context.observer, partition,
                           context.shared != nullptr ? &context.shared->existing_shade : nullptr));
    }
    if (context.shard_stream.is_shard()) {
        throw RunFinished();
    }
}

}  // namespace

void refuse_no_sensors() {
    refuse(
        "there is nowhere to put a sensor. Check --surfaces, --grid and --area, whose four numbers are "
        "metres from the origin, not degrees.");
}

const char* name_of(Surface surface) {
    return std::array{"ground", "roof", "facade", "point"}.at(static_cast<std::size_t>(surface));
}

LocalFrame frame_of(const StudyContext& context) {
    const Scene& scene = context.loaded.scene;
    const Site& site = context.loaded.site;
    LocalFrames frames(scene);
    if (context.district != nullptr) {
        return frames.at(context.district->middle);
    }
    for (const Box2& box :
         {bounds_of_points(site.study_inputs), bounds(named_area(site, context.settings.study)),
          plan(proposal_bounds(scene)), bounds(site.study_inputs.boundary)}) {
        if (!box.empty()) {
            return frames.at(box.centre());
        }
    }
    return frames.at(whole_site(scene).centre());
}

Timing timing_of(const StudyContext& context) {
    const StudySettings& study = context.settings.study;
    const std::string zone = moment_of(context).zone;
    return {frame_of(context),
            zone,
            zone.empty() ? ClockKind::solar : ClockKind::clock,
            context.settings.sun.refraction,
            parse_window(study.window, "study.window"),
            0,
            study.min_altitude_deg,
            study.min_spell_min,
            study.step_min.value_or(1)};
}

std::vector<Date> dates_of(const StudyContext& context, std::string_view usual) {
    const Moment moment = moment_of(context);
    const std::string today = moment.format(moment.instant).substr(0, 10);
    const std::string& chosen = context.settings.study.dates;
    return parse_dates(!chosen.empty() ? chosen
                       : usual.empty() ? today
                                       : usual,
                       std::stoi(today), "study.dates");
}

std::string dates_text(const std::vector<Date>& dates) {
    if (dates.size() > 4) {
        return fmt::format("{} days from {} to {}", dates.size(), std::ranges::min(dates).text(),
                           std::ranges::max(dates).text());
    }
    std::vector<std::string> texts(dates.size());
    std::ranges::transform(dates, texts.begin(), &Date::text);
    return join(texts);
}

Footprint area_or_boundary(const StudyContext& context) {
    const Footprint named = named_area(context.loaded.site, context.settings.study);
    return named.empty() ? context.loaded.site.study_inputs.boundary : named;
}

SensorPlan usual_plan(const StudyContext& context) {
    Footprint area = area_or_boundary(context);
    if (const std::optional<Circle>& read = context.settings.site.around; read && area.empty()) {
        area = area_of(*read, context.loaded.site.origin);
    }
    return {.scope = area.empty() ? scope_of_site(context, whole_site(context.loaded.scene))
                                  : Scope{bounds(area), area},
            .options = {.height_m = context.settings.study.height_m},
            .with_trees = context.settings.study.trees,
            .is_whole_site = area.empty()};
}

void measure_sensors(const StudyContext& context, SensorPlan plan, StudyResult& result,
                     const Tracing& trace) {
    const StudyInputs& study_inputs = context.loaded.site.study_inputs;
    const StudySettings& study = context.settings.study;
    result.is_of_points = plan.takes_points && !study_inputs.points.empty();
    result.is_whole_site = plan.is_whole_site && !result.is_of_points;
    choose_surfaces(study.surfaces, plan.options);
    if (context.purpose == RunPurpose::check) {
        throw RunFinished();
    }
    if (context.district != nullptr) {
        plan.scope = scope_of_district(context.loaded.site, *context.district);
        plan.options.ground = plan.options.ground && !plan.scope.ground.empty();
    }
    result.sensor_options = plan.options;
    auto expected = static_cast<double>(study_inputs.points.size());
    if (result.is_of_points) {
        const Box2 box = bounds_of_points(study_inputs).grown(20);
        result.region =
            cut_region({box}, box.size().x * box.size().y, std::nullopt, {.usual = 4e4, .least_usual_m = 2});
    } else {
        const double measured_m2 = surface_m2(context, plan.scope, plan.options);
        result.region =
            cut_region(std::move(plan.scope), measured_m2, chosen_cell_m(context),
                       context.purpose == RunPurpose::rehearsal ? Budget{.usual = 5000} : plan.budget);
        expected = std::max(measured_m2 / (result.region.cell_m * result.region.cell_m), 1.0);
    }
    context.observer.progress("Placing sensors", -1);
    const Region& region = result.region;
    result.focus = region.box();
    SensorPartition partition(region, expected, context.shard_stream);
    if (context.district != nullptr) {
        partition.expect_in_all(context.district->expected_sensors);
    }
    warn_of_the_edge(context, region, plan.is_of_sunlight ? "sun" : "wind");
    warn_of_curvature(context, region);
    // A region that is mostly empty does not need its whole terrain as fine as its grid.
    const double terrain_spacing_m = std::max(result.is_of_points ? region.cell_m / 2 : region.cell_m,
                                              std::sqrt(region.box().size().x * region.box().size().y / 4e6));
    const TraceScene casters = casters_for(context, region, terrain_spacing_m, plan.with_trees);
    if (result.is_of_points) {
        PlacedPoints placed = place_points(casters, study_inputs, plan.options);
        tell_of_points(context, placed, result);
        result.sensors = partition.sensors([&](const Box2&) { return std::move(placed.sensors); });
    } else {
        result.sensors = place_grid(casters, region, plan, partition);
    }
    if (context.purpose == RunPurpose::rehearsal) {
        thin_out(result.sensors);
    }
    if (context.district != nullptr && result.sensors.empty()) {
        throw RunFinished();
    }
    if (!context.shard_stream.is_shard() && context.district == nullptr) {
        require_sensors(result);
        if (plan.is_of_sunlight) {
            describe_sensors(context, result);
            describe_geometry(context, casters, result.report);
        } else {
            describe_site(context, result.report);
        }
    }
    trace_sensors(context, casters, result.sensors, partition, trace);
}

Sensors measure_plan(const StudyContext& context, const Region& region, ReportText& report,
                     const Tracing& trace) {
    warn_of_the_edge(context, region, "sun");
    context.observer.progress("Placing sensors", -1);
    const TraceScene casters = casters_for(context, region, region.cell_m, context.settings.study.trees);
    const SensorPartition partition(region, static_cast<double>(region.size.x) * region.size.y,
                                    context.shard_stream);
    Sensors sensors = partition.sensors(
        [&](const Box2& own) { return place_on_plan(casters, region, {.height_m = 0.01}, own); });
    describe_geometry(context, casters, report);
    trace_sensors(context, casters, sensors, partition, trace);
    return sensors;
}

}  // namespace sunfield
