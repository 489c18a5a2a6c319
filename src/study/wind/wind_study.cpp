#include "study/wind/wind_study.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "study/setup.h"
#include "study/shared_jobs.h"
#include "study/wind/comfort.h"
#include "study/wind/wind_figures.h"
#include "study/wind/wind_speeds.h"
#include "study/wind/wind_tables.h"

namespace sunfield {

namespace {

/// Unless the user names the surfaces, only a proposal's roofs get sensors. Every roof is windy, and few have
/// people on them.
void place_sensors_for(const StudyContext& context, const WindJob& job, StudyResult& result) {
    const double height_m = job.rules.front().height_m;
    Settings settings = context.settings;
    settings.study.grid_m = settings.study.grid_m.value_or(std::max(std::round(job.plan.cell_m / 2), 1.0));
    const StudyContext whole = without_shards(context);
    measure_sensors({whole.loaded,
                     settings,
                     whole.observer,
                     {},
                     whole.shared,
                     whole.is_one_of_several,
                     false,
                     whole.purpose},
                    {.scope = {bounds(job.area), job.area},
                     .options = {.height_m = height_m},
                     .with_trees = false,
                     .is_of_sunlight = false},
                    result);
    const bool has_all_roofs = lower(trim(settings.study.surfaces)) != "auto";
    std::erase_if(result.sensors, [&](const Sensor& sensor) {
        const bool is_on_water =
            sensor.surface == Surface::ground && context.loaded.site.terrain.is_water(sensor.place);
        return is_on_water || sensor.surface == Surface::facade ||
               (sensor.surface == Surface::roof && !has_all_roofs &&
                context.loaded.site.buildings[sensor.building].phase != Phase::proposed);
    });
    if (result.sensors.empty()) {
        refuse("the studied area has no dry, open ground. Check --area, or add --surfaces roofs.");
    }
    result.sensor_options.roof_height_m = height_m - standoff_m;
    for (Sensor& sensor : result.sensors) {
        sensor.place.z +=
            sensor.surface == Surface::roof ? static_cast<float>(result.sensor_options.roof_height_m) : 0;
    }
    if (!result.is_of_points) {
        const std::size_t on_roofs = std::ranges::count(result.sensors, Surface::roof, &Sensor::surface);
        result.report.parameters.push_back(
            {"Sensors", fmt::format("{} over the ground and {} over {}roofs, {:g} m apart and {:g} m up",
                                    grouped(result.sensors.size() - on_roofs), grouped(on_roofs),
                                    has_all_roofs ? "" : "proposed ", result.region.cell_m, height_m)});
    }
}

ReportText start_report(const WindJob& job, bool is_of_points) {
    ReportText report;
    report.title = job.rose       ? "Wind comfort and safety"
                   : is_of_points ? "Wind at the given points"
                                  : "Wind at head height";
    report.occasion =
        job.rose ? fmt::format("{}; a year in {} directions", job.rules.front().name, job.approaches.size())
        : job.approaches.size() > 1
            ? fmt::format("Wind from {} directions", job.approaches.size())
            : fmt::format("Wind from {:g}°, {:.1f} m/s at 10 m", job.approaches.front().from_deg,
                          job.approaches.front().inflow.speed(10));
    report.sky = "A steady flow model, for screening";
    report.parameters = job.parameters;
    report.method = {
        "The mean flow is solved in three dimensions from the steady Reynolds-averaged Navier-Stokes "
        "equations, with the k-epsilon model and Durbin's "
        "realizability bound, convection of second order, and laws for rough walls. The grid follows the "
        "terrain, and buildings close parts of its cells and faces. "
        "Trees are porous. The air is neutral, so heat drives no flow. Nothing outside the inputs shelters "
        "the site, beyond the roughness of the ground.",
        "The scalar speed is the root of the mean flow's speed squared plus twice the turbulent energy. It "
        "is what a person feels, and is well above the mean flow's in a wake."};
    if (job.rose) {
        report.method.emplace_back(
            "Each direction is solved once, as a ratio to the weather station's speed. The station's winds "
            "in each sector and season are fitted with a Weibull curve, and "
            "moved from the station's roughness to the site's. Where a rule counts gusts, a gust is the mean "
            "flow plus 3.5 standard deviations, and the greater of the scalar speed "
            "and the gust over 1.85 is judged. Places near the limit of a class could as well be in the "
            "next: a quarter more speed can triple a share of hours.");
    }
    return report;
}

void add_caveats(const WindFindings& findings, StudyResult& result) {
    const WindState& state = findings.states.back();
    const std::size_t closed = std::ranges::count_if(result.sensors, [&](const Sensor& sensor) {
        return std::isnan(findings.at(sensor, state, state.winds.front().front()).energy);
    });
    if (closed > (result.is_of_points ? 0 : result.sensors.size() / 200)) {
        result.report.add_caveat(
            fmt::format("There is no value for {}, in gaps too narrow for cells of {:g} m.",
                        counted(closed, result.is_of_points ? "point" : "sensor"), findings.job.plan.cell_m));
    }
    const auto has_no_height = [](const SensorPoint& point) { return !point.height_m && !point.level_m; };
    if (const std::size_t low =
            std::ranges::count_if(findings.context.loaded.site.study_inputs.points, has_no_height);
        low > 0) {
        result.report.add_caveat(fmt::format("With no height given, {} measured {:g} m above the ground.",
                                             counted(low, "point") + (low == 1 ? " is" : " are"),
                                             result.sensor_options.height_m));
    }
    if (findings.job.plan.cell_m > 3) {
        result.report.add_caveat(
            fmt::format("The cells are {:g} m wide, which makes this a draft: streets under {:g} m wide are "
                        "poorly resolved.",
                        findings.job.plan.cell_m, 3 * findings.job.plan.cell_m));
    }
    const BuildingSummary& buildings = findings.context.loaded.summary.buildings;
    if (buildings.guessed_heights > 0) {
        result.report.add_caveat(fmt::format("The heights of {} of {} are guesses.",
                                             grouped(buildings.guessed_heights),
                                             counted(buildings.count, "building")));
    }
    result.report.add_caveat(
        "This is screening. A steady model makes wakes too calm, and a place near a limit for safety needs a "
        "wind tunnel or an unsteady simulation.");
}

}  // namespace

StudyResult study_wind(const StudyContext& context) {
    const WindJob job = plan_wind_job(context);
    StudyResult result;
    result.report = start_report(job, job.area.empty());
    result.is_of_streets = true;
    result.depends_on_sun = false;
    place_sensors_for(context, job, result);
    for (const Assignment& parameter : job.parameters) {
        context.observer.note(parameter.key + ": " + parameter.value);
    }
    const RunWinds winds = solve_winds(context, job);
    WindFindings findings{context, job, {}};
    if (winds.before) {
        findings.states.push_back({*winds.before, "before"});
    }
    findings.states.push_back({*winds.after, winds.before ? "after" : ""});
    if (!result.is_of_points) {
        start_area_tables(context, result);
    }
    if (job.rose) {
        add_comfort(findings, *job.rose, result);
    } else if (result.is_of_points) {
        add_readings(findings, result);
        result.main_table = SubjectKind::reading;
    }
    add_speeds(findings, result);
    if (std::ranges::count(result.sensors, Surface::roof, &Sensor::surface) > 0) {
        // A raster has no other way to tell a roof from the street.
        ResultColumn& on_roof = result.columns.emplace_back(as_detail({"on_roof", "On a roof", {}, 0}));
        std::ranges::transform(result.sensors, std::back_inserter(on_roof.numbers), [](const Sensor& sensor) {
            return sensor.surface == Surface::roof ? 1.0F : 0.0F;
        });
    }
    add_directions(findings, result);
    add_wind_figures(findings, result);
    add_caveats(findings, result);
    // The usual blue of a proposal is also the colour of calm.
    std::ranges::for_each(result.maps, [](ResultMap& map) { map.proposal_color = Srgb{0x8a6fa8}; });
    return result;
}

}  // namespace sunfield
