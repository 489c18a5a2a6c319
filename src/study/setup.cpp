#include "study/setup.h"

#include <algorithm>

#include "core/fail.h"
#include "import/clock.h"
#include "import/fields.h"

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

void describe_geometry(const Commission& job, const Casters& casters, Account& account) {
    const Summary& summary = job.model.summary;
    const BuildingSummary& buildings = summary.buildings;
    const std::string trees =
        casters.crowns().empty()
            ? (summary.trees.count > 0 ? "left out" : "none")
            : fmt::format("{}; {}", grouped(casters.crowns().size()),
                          Foliage(job.settings.study, job.model.site.origin).description());
    if (summary.trees.count > 0) {
        job.observer.note("Shade of trees: " + trees);
    }
    const std::optional<TerrainSummary>& terrain = summary.terrain;
    account.parameters =
        account.parameters +
        Assignments{
            {"Site",
             fmt::format("latitude {:.5f}, longitude {:.5f}", summary.origin_lat, summary.origin_lon)},
            {"Buildings",
             fmt::format("{}. Heights: {}", grouped(buildings.count), describe_heights(buildings))},
            {"Guessed heights", grouped(buildings.guessed_heights)},
            {"Proposal", buildings.proposed == 0
                             ? "none"
                             : fmt::format("{}, in place of {}", counted(buildings.proposed, "building"),
                                           grouped(buildings.replaced))},
            {"Terrain", terrain
                            ? fmt::format("{:.1f} by {:.1f} km in cells of {:.1f} m", terrain->width_m / 1000,
                                          terrain->depth_m / 1000, terrain->cell_m)
                            : "none: the ground is level"},
            {"Trees", trees}};
    account.method.emplace_back(
        "Rays are traced against the triangles of the buildings, roofs and models that the pictures show, "
        "and against the terrain as far as its data goes. "
        "Nothing outside the inputs casts shade. Buildings are opaque, and a tree's crown is an ellipsoid.");
}

void describe_timing(const Timing& timing, Account& account) {
    std::string counts =
        fmt::format("{} to {} {}, above {:g} degrees", time_text(timing.window.x), time_text(timing.window.y),
                    timing.clock_name(), timing.min_altitude_deg);
    counts += timing.margin_min > 0
                  ? fmt::format(", not within {:g} minutes of sunrise or sunset", timing.margin_min)
                  : "";
    counts += timing.min_spell_min > 0
                  ? fmt::format(", in spells of at least {:g} minutes", timing.min_spell_min)
                  : "";
    account.parameters.push_back({"Sun that counts", counts});
    account.parameters.push_back({"Time step", fmt::format("{:.3g} min", timing.step_min)});
    account.method.push_back(
        fmt::format("The sun is a point at the centre of its disc, {} refraction, and the sky is clear. A "
                    "step counts if the sun is in front of the sensor and in sight at its middle. "
                    "Light through trees counts by its share; a spell is while at least half gets through.",
                    timing.refraction ? "with" : "without"));
}

std::vector<std::string> building_names(const Commission& job) {
    const Site& site = job.model.site;
    std::vector<std::string> fields = id_fields(site, job.settings.style.id_field);
    fields.insert(fields.begin(), "name");
    fields.emplace_back("index");
    return ids_of(site, fields);
}

std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_building(const Site& site,
                                                                      const Sensors& sensors, bool by_whole) {
    std::vector<std::vector<std::uint32_t>> lists(site.buildings.size());
    for (std::uint32_t i = 0; i < sensors.size(); ++i) {
        if (const std::uint32_t building = sensors[i].building; building != no_building) {
            lists[by_whole ? site.buildings[building].whole : building].push_back(i);
        }
    }
    std::map<std::size_t, std::vector<std::uint32_t>> found;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (!lists[i].empty()) {
            found.emplace_hint(found.end(), i, std::move(lists[i]));
        }
    }
    return found;
}

std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_space(const Site& site,
                                                                   const Findings& findings) {
    const Region& region = findings.region;
    const Sensors& sensors = findings.sensors;
    const auto plan_end =
        std::ranges::partition_point(sensors, [](const Sensor& one) { return one.surface <= Surface::roof; });
    std::map<std::size_t, std::vector<std::uint32_t>> found;
    for (std::size_t space = 0; space < site.survey.spaces.size(); ++space) {
        const Footprint& area = site.survey.spaces[space].area;
        const Box2 box = bounds(area).overlap(region.box());
        const glm::ivec2 low = (box.min - region.corner) / region.cell_m;
        const glm::ivec2 high =
            glm::min(glm::ivec2((box.max - region.corner) / region.cell_m), region.size - 1);
        for (int y = low.y; !box.empty() && y <= high.y; ++y) {
            const auto row = static_cast<std::uint32_t>(y * region.size.x);
            for (auto one =
                     std::ranges::lower_bound(sensors.begin(), plan_end, row + low.x, {}, &Sensor::index);
                 one != plan_end && one->index <= row + high.x; ++one) {
                if (one->surface == Surface::ground && contains(area, one->place)) {
                    found[space].push_back(one - sensors.begin());
                }
            }
        }
    }
    return found;
}

double area_of(const Sensors& sensors, std::span<const std::uint32_t> some) {
    double sum = 0;
    for (const std::uint32_t i : some) {
        sum += sensors[i].area_m2;
    }
    return sum;
}

double mean_over(const Sensors& sensors, std::span<const std::uint32_t> some,
                 const std::function<double(std::size_t)>& value) {
    double sum = 0;
    for (const std::uint32_t i : some) {
        sum += sensors[i].area_m2 * value(i);
    }
    return sum / area_of(sensors, some);
}

}  // namespace sunfield
