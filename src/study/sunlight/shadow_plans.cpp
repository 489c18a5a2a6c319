#include "study/sunlight/shadow_plans.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/fail.h"
#include "geo/polygonize.h"
#include "study/sensors/sensor_tracer.h"
#include "study/setup.h"
#include "study/shared_work.h"
#include "study/sunlight/shadow_table.h"

namespace sunfield {
namespace {

constexpr std::size_t most_plans = 64;
constexpr const char* usual_dates = "03-21,06-21,12-21";

/// Larger cells than this miss the shadows of houses.
constexpr double coarse_cell_m = 3;

/// These are the longest shadow that the plans make room for and the longest that is measured, in heights of
/// the proposal.
constexpr double longest_shown = 4;
constexpr double longest_measured = 12;

/// Returns the moment of each plan, with the sun of the timing's place.
std::vector<std::pair<ShadowPlan, Ray>> moments_of(const StudyContext& context, const Timing& timing) {
    const std::vector<Date> dates = dates_of(context, usual_dates);
    const std::vector<std::string_view> hours = split(context.settings.sheet.hours, ",;");
    if (dates.size() * hours.size() > most_plans || hours.size() > 24) {
        refuse("{} at {} make too many plans: there may be {}, and 24 a day.", counted(dates.size(), "day"),
               counted(hours.size(), "hour"), most_plans);
    }
    const Foliage foliage(context.settings.study, timing.frame.place);
    std::vector<std::pair<ShadowPlan, Ray>> moments;
    for (const Date date : dates) {
        const Calendar calendar = timing.calendar(date.year);
        for (const std::string_view hour : hours) {
            const Instant instant = calendar.instant({date.day, parse_hour(hour, "sheet.hours")});
            const glm::dvec3 direction = timing.to_sun(instant);
            moments.emplace_back(ShadowPlan{date.text(), time_text(calendar.local(instant).minute),
                                            calendar.date_text(date.day),
                                            glm::mod(azimuth_of(direction), 360.0), altitude_of(direction)},
                                 foliage.ray(timing.frame.ray(direction), foliage.is_bare(date)));
        }
    }
    return moments;
}

std::vector<Ray> suns_of(const StudyContext& context, const Timing& timing) {
    std::vector<Ray> suns;
    std::ranges::transform(moments_of(context, timing), std::back_inserter(suns),
                           &std::pair<ShadowPlan, Ray>::second);
    return suns;
}

/// Returns the whole site, with the shadows that each building casts on level ground from those suns.
Box2 site_with_shadows(const LoadedScene& loaded, std::span<const Ray> suns) {
    Box2 box = whole_site(loaded.scene);
    std::vector<glm::dvec2> steps;  // Each leads to the tip of the shadow of a post that is a metre high.
    for (const Ray& sun : suns) {
        const glm::dvec2 along(sun.direction);
        steps.push_back(-along / std::max<double>(sun.direction.z, glm::length(along) / longest_shown));
    }
    for (const Building& building : loaded.site.buildings) {
        const Box2 own = bounds(building.footprint).grown(2);
        for (const glm::dvec2 step : steps) {
            box.add(Box2{own.min + step * building.top_m, own.max + step * building.top_m});
        }
    }
    return box;
}

/// Starts the plans, and lays them out on the sheet.
void lay_out_plans(const StudyContext& context, const Timing& timing, const std::vector<Ray>& suns,
                   ShadowSheets& found) {
    const std::vector<Date> dates = dates_of(context, usual_dates);
    std::ranges::transform(moments_of(context, timing), std::back_inserter(found.plans),
                           &std::pair<ShadowPlan, Ray>::first);
    Box2 plot;
    const Footprint area = named_area(context.loaded.site, context.settings.study);
    Box2 wanted = bounds(area.empty() ? context.loaded.site.study_inputs.boundary : area);
    if (area.empty()) {
        // A sun that has hardly risen would shrink every plan for a shadow that has no end.
        std::vector<Ray> risen = suns;
        std::erase_if(risen, [](const Ray& sun) { return sun.direction.z < 0.12F; });
        // The sheets of all the options show the same ground.
        for (const LoadedScene* other : sites_of(context)) {
            wanted.add(shadow_reach(other->scene, risen, longest_shown));
            plot.add(plan(proposal_bounds(other->scene)));
        }
        wanted = wanted.empty() ? site_with_shadows(context.loaded, risen)
                                : wanted.grown(std::max(0.04 * glm::length(wanted.size()), 10.0));
    }
    found.in_pairs = context.settings.sheet.existing && context.loaded.has_proposal();
    found.layout = lay_out_sheet(dates.size(), suns.size() / dates.size(), wanted, context.settings.sheet,
                                 found.in_pairs, plot);
}

/// A bit mask for each scenario and sensor, with a bit set for each plan in which the sensor is sunlit.
using SunlitBits = ByScenario<Measurements<std::uint64_t>>;

SunlitBits trace_moments(const StudyContext& context, const Timing& timing, const SensorTracer& tracer) {
    return tracer.measure<std::uint64_t>({"Tracing shadows", both_scenarios}, [&](const LocalFrame& frame) {
        return [&, ray_set = RaySet(suns_of(context, timing.in(frame)))](
                   SensorTracer::Block block, ByScenario<BlockMeasurements<std::uint64_t>>& lit) {
            tracer.trace(ray_set, block, both_scenarios, [&](Scenario scenario, const Beam& beam) {
                for (std::size_t i = 0; i < ray_set.packets.size(); ++i) {
                    const Beam::Lanes<std::uint32_t> bits = beam.sunlit(i);
                    for (std::size_t lane = 0; lane < block.size(); ++lane) {
                        lit.of(scenario).values.at(lane) |= std::uint64_t{bits[lane]}
                                                            << ray_set.packets[i].first;
                    }
                }
            });
        };
    });
}

bool is_on_proposal(const Site& site, const Sensor& sensor) {
    return sensor.building != no_building && site.buildings[sensor.building].phase == Phase::proposed;
}

void draw_plan(const Site& site, const Region& region, const Sensors& sensors, const SunlitBits& lit,
               std::size_t number, ShadowPlan& plan) {
    Grid<std::uint8_t> existing = region.grid<std::uint8_t>(0);
    Grid<std::uint8_t> added = existing;
    const Box2 inner = region.box().grown(-region.cell_m);
    double added_cells = 0;
    double ground_cells = 0;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const bool was_lit = (lit.of(Scenario::before).values[i] >> number & 1U) != 0;
        const Sensor& sensor = sensors[i];
        if ((lit.of(Scenario::after).values[i] >> number & 1U) != 0 || is_on_proposal(site, sensor)) {
            continue;
        }
        (was_lit ? added : existing).values[sensor.index] = 1;
        (was_lit ? plan.runs_off : plan.existing_runs_off) |= inner.distance(sensor.place) > 0;
        added_cells += was_lit ? 1 : 0;
        ground_cells += was_lit && sensor.surface == Surface::ground ? 1 : 0;
    }
    plan.existing = outlines_of(existing);
    plan.added = outlines_of(added);
    plan.added_m2 = area(plan.added);
    plan.added_on_ground_m2 = plan.added_m2 * ground_cells / std::max(added_cells, 1.0);
}

/// Returns all the shadow of the existing site. The sensors under and on the proposal are not where that
/// site has its surface, so there the ground and the replaced roofs are tested with single rays.
Footprint shadow_before(const Site& site, const Region& region, const SensorTracer& tracer,
                        const SunlitBits& lit, std::size_t number, const Ray& sun) {
    const TraceScene& casters = tracer.casters();
    Grid<std::uint8_t> shaded = region.grid<std::uint8_t>(0);
    for (std::size_t i = 0; i < tracer.sensors().size(); ++i) {
        const Sensor& sensor = tracer.sensors()[i];
        bool is_lit = (lit.of(Scenario::before).values[i] >> number & 1U) != 0;
        if (const glm::vec3 above(glm::vec2(sensor.place), sensor.place.z + 1000);
            is_on_proposal(site, sensor) || casters.only_in(Scenario::before).hit(above, {0, 0, -1}, 1e9F)) {
            const std::optional<TriangleHit> top = casters.hit(Scenario::before, above, {0, 0, -1});
            is_lit =
                !top || !casters.blocks(Scenario::before, above - glm::vec3(0, 0, top->range_m - standoff_m),
                                        sun.direction);
        }
        shaded.values[sensor.index] = is_lit ? 0 : 1;
    }
    return outlines_of(shaded);
}

bool has_open_ground_beneath(const TraceScene& casters, glm::vec3 place) {
    const std::optional<TriangleHit> below = casters.hit(Scenario::before, place, {0, 0, -1});
    return below && below->building == no_building &&
           !casters.holder_of(Scenario::after, place - glm::vec3(0, 0, below->range_m - 0.5F));
}

bool reaches_beyond(const Box2& inner, const Box2& outer) {
    return !inner.empty() && outer.distance(inner.min) + outer.distance(inner.max) > 0;
}

std::string headline_of(const ShadowPlan& plan, bool compares) {
    if (plan.altitude_deg <= 0) {
        return fmt::format("{} {}: the sun is down.", plan.date, plan.time);
    }
    if (!compares) {
        return fmt::format("{} {}: the sun is {:.1f} degrees up, at azimuth {:.1f}.{}", plan.date, plan.time,
                           plan.altitude_deg, plan.azimuth_deg,
                           plan.existing_runs_off ? " Shadows go on beyond the sheet." : "");
    }
    return fmt::format("{} {}: {}{} m² of new shadow, {} of them on the ground.{}", plan.date, plan.time,
                       plan.runs_off ? "at least " : "", grouped(std::lround(plan.added_m2)),
                       grouped(std::lround(plan.added_on_ground_m2)),
                       plan.runs_off     ? " It goes on beyond the sheet, and beyond what was measured."
                       : plan.is_cropped ? " The sheet does not show all of it."
                                         : "");
}

}  // namespace

StudyResult study_shadows(const StudyContext& context) {
    const Site& site = context.loaded.site;
    const Scene& scene = context.loaded.scene;
    const bool compares = context.loaded.has_proposal();
    const Timing timing = timing_of(context);
    StudyResult result;
    ReportText& report = result.report;
    report = {"Shadow diagrams", dates_text(dates_of(context, usual_dates)) + ", " + timing.clock_name()};
    ShadowSheets& found = result.sheets.emplace();
    found.clock_name = timing.clock_name();

    const std::vector<Ray> suns = suns_of(context, timing);
    lay_out_plans(context, timing, suns, found);
    const glm::dvec2 degrees = Projection(scene.origin).to_degrees(found.layout.ground.centre());
    found.place = {degrees.y, degrees.x};
    found.north = timing.frame.north;
    Box2 box = found.layout.ground;
    for (const LoadedScene* own : sites_of(context)) {
        box.add(compares ? shadow_reach(own->scene, suns, longest_measured).grown(2) : Box2());
    }
    const Region region = cut_region({box}, box.size().x * box.size().y, context.settings.study.grid_m,
                                     {.usual = 4e6, .least_usual_m = 0.1});
    context.observer.note(fmt::format("Plans: {} at 1:{}, in {}, from cells of {:g} m", found.plans.size(),
                                      grouped(found.layout.scale), found.clock_name, region.cell_m));
    if (region.cell_m > coarse_cell_m && !context.settings.study.grid_m) {
        context.observer.warning(
            fmt::format("the plans cover so much ground that they are measured in cells of {:g} m, which "
                        "miss small shadows and blur the areas of the rest. Choose a part with --area.",
                        region.cell_m));
    }
    report.parameters = {{"Times", found.clock_name}, {"Cells", fmt::format("{:g} m", region.cell_m)}};
    SunlitBits lit;
    std::size_t cells_beneath = 0;
    const Sensors sensors = measure_plan(context, region, report, [&](const SensorTracer& tracer) {
        lit = trace_moments(context, timing, tracer);
        for (std::size_t i = 0; found.in_pairs && i < found.plans.size(); ++i) {
            found.plans[i].before = found.plans[i].altitude_deg > 0
                                        ? shadow_before(site, region, tracer, lit, i, suns[i])
                                        : Footprint();
        }
        found.has_trees = !tracer.casters().crowns().empty();
        cells_beneath = std::ranges::count_if(tracer.sensors(), [&](const Sensor& sensor) {
            return is_on_proposal(site, sensor) && has_open_ground_beneath(tracer.casters(), sensor.place);
        });
    });

    context.observer.progress("Outlining shadows", -1);
    const Box2 plan_of_buildings = plan(scene.bounds);
    tbb::parallel_for(std::size_t{0}, found.plans.size(), [&](std::size_t i) {
        ShadowPlan& plan = found.plans[i];
        if (plan.altitude_deg <= 0) {
            return;
        }
        draw_plan(site, region, sensors, lit, i, plan);
        // The shadow's far end can lie beyond the region even where old shadows hide it at the region's edge.
        plan.runs_off |= compares && reaches_beyond(shadow_reach(scene, {&suns[i], 1}, 10 * longest_measured),
                                                    region.box());
        plan.existing_runs_off |= reaches_beyond(plan_of_buildings, region.box());
        plan.is_cropped = plan.runs_off || reaches_beyond(bounds(plan.added), found.layout.ground);
    });

    std::ranges::transform(found.plans, std::back_inserter(report.headlines),
                           [&](const ShadowPlan& plan) { return headline_of(plan, compares); });
    if (const long beneath_m2 =
            std::lround(static_cast<double>(cells_beneath) * region.cell_m * region.cell_m);
        beneath_m2 > 0) {
        report.headlines.push_back(
            fmt::format("Raised parts of the proposal hide {} m² of open ground in plan. These areas do not "
                        "count the shade there.",
                        grouped(beneath_m2)));
    }

    report.method.push_back(
        fmt::format("Whatever is uppermost in each cell, ground or roof, is tested with one ray to the "
                    "centre of the sun, {} refraction. New shadow is where that ray is clear without the "
                    "proposal and blocked with it; its area is measured in plan, and leaves out the "
                    "proposal's own roof. Trees cast shadow where less than half the light gets through.",
                    timing.refraction ? "with" : "without"));
    result.tables = {shadow_table(found)};
    result.main_table = SubjectKind::shadow;
    return result;
}

void check_shadows(const StudyRequest& request) {
    if (request.sets("sun.time") && !request.sets("study.dates") &&
        !assigns(request.from_caller, "sheet.hours")) {
        refuse(
            "shadow diagrams go by --dates and --hours, such as --dates 2026-06-21 --hours 17, and not by "
            "--time.");
    }
    for (const std::string_view hour : split(request.settings.sheet.hours, ",;")) {
        static_cast<void>(parse_hour(hour, "sheet.hours"));
    }
}

}  // namespace sunfield
