#include "study/setup.h"

#include <algorithm>

#include "core/fail.h"
#include "import/clock.h"
#include "study/account.h"

namespace sunfield {
namespace {

Moment moment_of(const Commission& job) {
    return parse_moment(job.settings.sun.time, job.settings.sun.zone, job.model.site.origin);
}

std::string surfaces_text(const Sensors& sensors) {
    std::vector<std::string> parts;
    for (const Surface surface : {Surface::ground, Surface::roof, Surface::facade}) {
        if (const std::size_t count = std::ranges::count(sensors, surface, &Sensor::surface); count > 0) {
            parts.push_back(fmt::format("{} {}", grouped(count), name_of(surface)));
        }
    }
    return join(parts);
}

void warn_of_the_edge(const Commission& job, const Region& region) {
    const std::optional<Circle>& read = job.settings.site.around;
    if (!read) {
        return;
    }
    constexpr double margin_m = 50;  // The shadow of a 20 m house under a sun 22 degrees high.
    const glm::dvec2 centre = bounds(area_of(*read, job.model.site.origin)).centre();
    double furthest_m = 0;
    for_each_point(
        region.outline.empty() ? Footprint{{ring_around(region.box())}} : region.outline,
        [&](glm::dvec2 point) { furthest_m = std::max(furthest_m, glm::distance(point, centre)); });
    if (furthest_m > read->radius_m - margin_m) {
        job.observer.warning(
            fmt::format("only the buildings within {:g} m were read, so places near that edge or beyond it "
                        "get too much sun. "
                        "Widen --around, and say where to measure with --area.",
                        read->radius_m));
    }
}

}  // namespace

const char* name_of(Surface surface) {
    return std::array{"ground", "roof", "facade", "point"}.at(static_cast<std::size_t>(surface));
}

Timing timing_of(const Commission& job) {
    const StudySettings& study = job.settings.study;
    const std::string zone = moment_of(job).zone;
    return {job.model.site.origin,
            zone,
            zone.empty() ? ClockKind::solar : ClockKind::clock,
            job.settings.sun.refraction,
            parse_window(study.window, "study.window"),
            0,
            study.min_altitude_deg,
            study.min_spell_min,
            study.step_min.value_or(1)};
}

std::vector<Date> dates_of(const Commission& job, std::string_view usual) {
    const Moment moment = moment_of(job);
    const std::string today = moment.format(moment.instant).substr(0, 10);
    const std::string& chosen = job.settings.study.dates;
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

Footprint area_or_boundary(const Commission& job) {
    const Footprint named = named_area(job.model.site, job.settings.study);
    return named.empty() ? job.model.site.survey.boundary : named;
}

Box2 whole_site(const Scene& scene) {
    if (scene.tiles.empty()) {
        return plan(scene.everything().empty() ? Box3{glm::dvec3(-50), glm::dvec3(50)} : scene.everything());
    }
    const double tallest_m = std::ranges::max(scene.buildings, {}, &SceneBuilding::top_m).top_m;
    return plan(scene.bounds).grown(std::clamp(1.5 * tallest_m, 20.0, 100.0));
}

Box3 proposal_bounds(const Scene& scene) {
    Box3 box;
    for (const Tile& tile : scene.tiles) {
        box.add(tile.is_proposed ? tile.bounds : Box3());
    }
    if (!box.empty()) {
        box.min.z = std::min(box.min.z, scene.land.terrain.z(box.centre()));
    }
    return box;
}

Box2 shadow_reach(const Scene& scene, std::span<const Ray> suns, double most_heights) {
    const Box3 proposal = proposal_bounds(scene);
    Box2 reach = plan(proposal);
    for (const Ray& sun : suns) {
        const glm::dvec3 way = sun.way;
        const double most_m = most_heights * proposal.size().z / std::max(glm::length(glm::dvec2(way)), 1e-3);
        for (const glm::dvec3 corner : corners(proposal)) {
            double range_m = 0;
            while (way.z > 0 && range_m < most_m &&
                   corner.z - range_m * way.z > scene.land.terrain.z(corner - range_m * way)) {
                range_m += proposal.size().z / 20;
            }
            reach.add(glm::dvec2(corner - range_m * way));
        }
    }
    return reach;
}

std::unique_ptr<Casters> set_up(const Commission& job, const Box2& box, Footprint outline, Placing placing,
                                Budget budget, bool with_trees, Findings& findings) {
    const Survey& survey = job.model.site.survey;
    const StudySettings& study = job.settings.study;
    findings.is_of_points = !survey.points.empty();
    choose_surfaces(study.surfaces, placing);
    if (findings.is_of_points) {
        Box2 all;
        std::ranges::for_each(survey.points, [&](const SurveyPoint& point) { all.add(point.place); });
        findings.region = cut_region(all.grown(20), std::nullopt, {.usual = 4e4, .least_usual_m = 2});
    } else {
        budget.facades_m2 = placing.facades && !placing.row_m ? facade_area_m2(job.model.scene, box) : 0;
        findings.region = cut_region(box, study.grid_m, budget);
        findings.region.outline = std::move(outline);
    }
    job.observer.progress("Placing sensors", -1);
    const Region& region = findings.region;
    warn_of_the_edge(job, region);
    auto casters = std::make_unique<Casters>(
        job.model.scene, region.box(), findings.is_of_points ? region.cell_m / 2 : region.cell_m, with_trees);
    if (findings.is_of_points) {
        findings.allotment = {region, static_cast<double>(survey.points.size()), job.ledger};
        Sensors all =
            place_points(*casters, survey, placing, job.observer);  // Every run warns of those indoors.
        findings.sensors = findings.allotment.sensors([&](const Box2&) { return std::move(all); });
    } else {
        const glm::dvec2 size_m = region.box().size();
        const double roofs_m2 = placing.roofs ? job.model.summary.buildings.footprint_area_m2 : 0;
        const double plan_m2 = placing.ground ? size_m.x * size_m.y : std::min(roofs_m2, size_m.x * size_m.y);
        findings.allotment = {region, (plan_m2 + budget.facades_m2) / (region.cell_m * region.cell_m),
                              job.ledger};
        findings.sensors = findings.allotment.sensors(
            [&](const Box2& own) { return place_sensors(*casters, region, placing, own); });
    }
    if (job.ledger.is_shard()) {
        job.observer.note("Sensors in this shard: " + grouped(findings.sensors.size()));
        return casters;
    }
    if (findings.sensors.empty()) {
        refuse(
            "there is nowhere to put a sensor. Check --surfaces, --grid and --area, whose four numbers are "
            "metres from the origin, not degrees.");
    }
    const std::string sensors =
        findings.is_of_points
            ? counted(findings.sensors.size(), "given point")
            : fmt::format("{}, {:g} m apart, {} {:.0f},{:.0f},{:.0f},{:.0f}", surfaces_text(findings.sensors),
                          region.cell_m,
                          region.outline.empty() ? "over the area" : "inside an outline in the area",
                          region.box().min.x, region.box().min.y, region.box().max.x, region.box().max.y);
    job.observer.note("Sensors: " + sensors);
    findings.account.parameters.push_back({"Sensors", sensors});
    if (!findings.is_of_points) {
        findings.account.parameters.push_back(
            {"Sensor height",
             fmt::format("{:g} m above the ground, {:g} m off roofs and facades{}", placing.height_m,
                         standoff_m,
                         placing.row_m ? fmt::format(", on facades only {:g} m up", *placing.row_m) : "")});
    }
    describe_geometry(job, *casters, findings.account);
    return casters;
}

}  // namespace sunfield
