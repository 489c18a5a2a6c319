#include "study/wind/wind_job.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "core/hull.h"
#include "core/text.h"
#include "flow/steady_flow.h"
#include "study/setup.h"
#include "study/shared_work.h"

namespace sunfield {

namespace {

constexpr std::size_t most_directions = 72;
constexpr std::size_t most_pictured = 4;
constexpr double cells_of_wind_study = 3e6;
constexpr double most_cells = 4e7;
constexpr std::array round_cells_m{0.25, 0.5, 1.0, 1.5,  2.0,  2.5,  3.0,  4.0,
                                   5.0,  6.0, 8.0, 10.0, 15.0, 20.0, 30.0, 50.0};

/// Returns the roughness lengths of sectors that are equally wide, or none if they are to be chosen.
std::vector<double> roughnesses_in(std::string_view list) {
    static const std::map<std::string, double> named{
        {"sea", 0.003}, {"open", 0.03}, {"suburb", 0.3}, {"city", 1}};
    std::vector<double> all;
    for (const std::string_view item :
         lower(trim(list)) == "auto" ? std::vector<std::string_view>() : split(list, ",;")) {
        all.push_back(named.contains(lower(item)) ? named.at(lower(item)) : parse_number(item).value_or(0));
        if (all.back() < 2e-4 || all.back() > 3) {
            refuse(
                "airflow.roughness has {}, but must be auto, or list lengths from 0.0002 to 3 m or the words "
                "sea, open, suburb and city.",
                in_quotes(item));
        }
    }
    return all;
}

/// Takes the ground upwind to be like the site itself: open, a suburb or a city.
double roughness_like(const Site& site, glm::dvec2 middle) {
    constexpr double reach_m = 500;
    double roofs_m2 = 0;
    double volume_m3 = 0;
    for (const Building& building : site.buildings) {
        if (building.phase != Phase::proposed && !building.footprint.empty() &&
            bounds(building.footprint).distance(middle) < reach_m) {
            roofs_m2 += area(building.footprint);
            volume_m3 += area(building.footprint) * building.top_m;
        }
    }
    return roofs_m2 < 1e4 ? 0.03 : roofs_m2 > 1e5 && volume_m3 > 12 * roofs_m2 ? 1 : 0.3;
}

/// Makes the ground upwind smoother by the share of it that is water, from 200 m to 2 km away.
double roughness_with_water(const Terrain& terrain, glm::dvec2 middle, double from_deg, double land_m) {
    constexpr double sea_m = 0.003;
    constexpr int samples = 50;
    int wet = 0;
    for (int n = 0; n < samples; ++n) {
        const glm::dvec2 place =
            middle + (200 + 1800.0 * n / samples) * glm::dvec2(direction_at(from_deg + 6 * (n % 5 - 2), 0));
        wet += terrain.is_water(place) ? 1 : 0;
    }
    return land_m * std::pow(sea_m / land_m, 1.0 * wet / samples);
}

/// The wind is the same high above both places, so rougher ground has more friction and less wind near it.
Inflow inflow_for(const StudyContext& context, double roughness_m, double station_m_s) {
    constexpr double high_m = 100;
    const double at_station_m = context.settings.airflow.station_roughness_m;
    const double high_m_s = station_m_s * std::pow(roughness_m / at_station_m, 0.07) *
                            std::log(high_m / roughness_m) / std::log(10 / at_station_m);
    return Inflow::logarithmic(roughness_m, high_m_s, high_m);
}

/// Returns the convex shape that reaches `margin_m` beyond the points.
Footprint ground_around(Ring points, double margin_m) {
    if (points.size() >= 3) {
        points = convex_hull(points);
    }
    Ring outer;
    for (const glm::dvec2 point : points) {
        for (int degrees = 0; degrees < 360; degrees += 5) {
            outer.push_back(point + margin_m * glm::dvec2(direction_at(degrees, 0)));
        }
    }
    return {{convex_hull(outer)}};
}

Footprint studied_ground(const StudyContext& context) {
    const StudyInputs& inputs = context.loaded.site.study_inputs;
    if (!inputs.points.empty()) {
        return {};
    }
    Box3 proposals;
    for (const LoadedScene* site : sites_of(context)) {
        proposals.add(proposal_bounds(site->scene));
    }
    if (named_area(context.loaded.site, context.settings.study).empty() && !proposals.empty()) {
        // A building changes the wind at head height for about twice its own height around it.
        const double radius_m =
            glm::length(plan(proposals).size()) / 2 + std::clamp(2 * proposals.size().z, 50.0, 200.0);
        return ground_around({plan(proposals).centre()}, radius_m);
    }
    const Scope scope = usual_plan(context).scope;
    if (!scope.outline.empty()) {
        return scope.outline;
    }
    Ring corners;
    for (const Building& building : context.loaded.site.buildings) {
        for_each_point(building.footprint, [&](glm::dvec2 corner) { corners.push_back(corner); });
    }
    return corners.empty() ? Footprint{{ring_around(scope.box)}} : ground_around(corners, 25);
}

GridPlan choose_grid(const StudyContext& context, const std::vector<glm::dvec2>& focus,
                     std::optional<double> asked_m, double usual_cells) {
    std::vector<const Site*> sites;
    std::ranges::transform(sites_of(context), std::back_inserter(sites),
                           [](const LoadedScene* one) { return &one->site; });
    const auto finest_within = [&](double cells, double from_m) -> std::optional<GridPlan> {
        for (const double round_m : round_cells_m) {
            if (GridPlan plan = plan_grid(sites, focus, round_m);
                round_m >= from_m && static_cast<double>(plan.grid.cells()) <= cells) {
                return plan;
            }
        }
        return std::nullopt;
    };
    if (const std::optional<GridPlan> usual = asked_m ? std::nullopt : finest_within(usual_cells, 2);
        usual && usual->cell_m <= 8) {
        return *usual;
    }
    // Cells of more than 8 m cannot show a street, so they are used only on request.
    constexpr double finest_m = 0.1;
    const double cell_m = asked_m.value_or(8);
    GridPlan plan = plan_grid(sites, focus, std::max(cell_m, finest_m));
    const double finer = std::pow(plan.cell_m / cell_m, 2);
    if (static_cast<double>(plan.grid.cells()) * finer > (asked_m ? most_cells : cells_of_wind_study)) {
        const std::optional<GridPlan> fitting = finest_within(most_cells, asked_m.value_or(8));
        refuse(
            "with cells of {:g} m, the flow's grid would have {:.0f} million cells and need {:.1f} GiB, and "
            "{} {:.0f} million. "
            "Study less ground, with --area LAT,LON,METRES{}.",
            cell_m, static_cast<double>(plan.grid.cells()) * finer / 1e6,
            bytes_to_solve(plan.grid) * finer / (1U << 30U),
            asked_m ? "the limit is" : "without --grid the limit is",
            (asked_m ? most_cells : cells_of_wind_study) / 1e6,
            fitting ? fmt::format(", or use --grid {:g}", fitting->cell_m) : "");
    }
    return plan;
}

/// The finest cells cover the box around all the points, so one that lies far from the rest costs dearly.
void warn_of_stray_point(const StudyContext& context) {
    const StudyInputs& inputs = context.loaded.site.study_inputs;
    if (inputs.points.size() < 3) {
        return;
    }
    glm::dvec2 middle(0);
    std::vector<double> values(inputs.points.size());
    for (int axis = 0; axis < 2; ++axis) {
        std::ranges::transform(inputs.points, values.begin(),
                               [&](const SensorPoint& point) { return point.place[axis]; });
        std::ranges::sort(values);
        middle[axis] = values[values.size() / 2];
    }
    std::ranges::transform(inputs.points, values.begin(),
                           [&](const SensorPoint& point) { return glm::distance(point.place, middle); });
    const std::size_t furthest = std::ranges::max_element(values) - values.begin();
    std::ranges::sort(values);
    if (values.back() > 300 + 3 * values[values.size() * 2 / 3 - 1]) {
        context.observer.warning(
            fmt::format("the point {} lies {:.0f} m from the others. The flow's grid must reach every point, "
                        "whatever --area "
                        "says, so that makes it much larger. Check its place, or study it by itself.",
                        in_quotes(point_name(inputs, furthest)), values.back()));
    }
}

void add_rose(const StudyContext& context, const Foliage& foliage, WindJob& job) {
    const Site& site = context.loaded.site;
    if (!site.study_inputs.weather) {
        refuse("a wind study needs a weather file (.epw) for comfort, or --from DEGREES for one direction.");
    }
    const Weather& weather = *site.study_inputs.weather;
    const WindRose& rose = job.rose.emplace(
        wind_rose(weather, context.settings.airflow.directions, site.origin.lat < 0, [&](int day) {
            return foliage.is_bare({weather.year(), day});
        }));
    job.parameters.push_back(
        {"Weather", fmt::format("{}: {} hours, with a mean wind of {:.1f} m/s at 10 m and {:.0f}% calms, "
                                "over a roughness of {:g} m",
                                weather.station, grouped(rose.measured_hours), rose.mean_m_s,
                                100 * rose.calm_share, context.settings.airflow.station_roughness_m)});
    if (rose.mean_m_s < 2) {
        context.observer.warning(fmt::format(
            "the weather's mean wind is only {:.1f} m/s, so nearly everything will pass. It may come from a "
            "sheltered place or a coarse model. Check it against a nearby airport.",
            rose.mean_m_s));
    }
    const double away_km = earth_radius_m / 1000 *
                           std::acos(std::min(glm::dot(direction_at(weather.place.lon, weather.place.lat),
                                                       direction_at(site.origin.lon, site.origin.lat)),
                                              1.0));
    if (away_km > 100) {
        context.observer.warning(fmt::format(
            "the weather station, {}, is {} km from the site, so its winds may not be the site's.",
            weather.station, grouped(std::lround(away_km))));
    }
}

void add_approaches(const StudyContext& context, std::vector<double> directions, WindJob& job) {
    const Site& site = context.loaded.site;
    const std::vector<double> given_m = roughnesses_in(context.settings.airflow.roughness);
    const double land_m = roughness_like(site, job.plan.grid.origin);
    const InflowTable& table = site.study_inputs.inflow;
    for (std::size_t sector = 0; job.rose && sector < job.rose->sectors(); ++sector) {
        directions.push_back(job.rose->from_deg(sector));
    }
    Box<glm::dvec1> lengths_m;
    for (std::size_t n = 0; n < directions.size(); ++n) {
        const double station_m_s = job.rose ? std::max(job.rose->periods.front()[n].mean_m_s, 1.0)
                                            : context.settings.airflow.speed_m_s;
        const double roughness_m =
            !given_m.empty()
                ? given_m[std::lround(directions[n] / 360 * static_cast<double>(given_m.size())) %
                          given_m.size()]
            : !table.empty()
                ? Inflow::measured(table).roughness_m()
                : roughness_with_water(site.terrain, job.plan.grid.origin, directions[n], land_m);
        lengths_m.add(glm::dvec1(roughness_m));
        Approach approach{directions[n], inflow_for(context, roughness_m, station_m_s), station_m_s,
                          job.rose ? n == job.rose->prevailing() : n < most_pictured};
        if (!table.empty()) {
            // For comfort, the table is tied to the station at the height where the two profiles should
            // agree.
            const double height_m = std::min(table.back().height_m, 100.0);
            approach.station_m_s *= Inflow::measured(table).speed(height_m) / approach.inflow.speed(height_m);
            approach.inflow = Inflow::measured(table);
        }
        job.approaches.push_back(approach);
    }
    const std::string lengths = fmt::format("{:.2g}", lengths_m.min.x) +
                                (lengths_m.size().x > 0 ? fmt::format(" to {:.2g}", lengths_m.max.x) : "");
    job.parameters.push_back(
        {"Approaching wind",
         !table.empty()
             ? fmt::format("the given profile, with {:.2f} m/s at 10 m",
                           job.approaches.front().inflow.speed(10))
             : fmt::format("logarithmic, over a roughness of {} m{}{}", lengths,
                           given_m.empty() ? context.loaded.scene.land.has_water
                                                 ? ", chosen from the buildings and the water around"
                                                 : ", chosen from the buildings around; no water is mapped"
                                           : "",
                           job.rose ? ""
                                    : fmt::format(", for {:g} m/s at a weather station",
                                                  context.settings.airflow.speed_m_s))});
}

void add_foliage(const StudyContext& context, const Foliage& foliage, const Box2& focus, WindJob& job) {
    const Site& site = context.loaded.site;
    const AirflowSettings& airflow = context.settings.airflow;
    const bool has_broadleaves =
        context.settings.study.trees && std::ranges::any_of(site.trees, [&](const Tree& tree) {
            return tree.kind == TreeKind::broadleaf && focus.distance(tree.place) < 50;
        });
    const bool has_winter =
        job.rose && std::ranges::any_of(job.rose->periods.front(),
                                        [](const SectorClimate& sector) { return sector.bare_share > 0; });
    job.bare_trees = {airflow.foliage == FoliageState::bare};
    if (airflow.foliage == FoliageState::seasonal && has_broadleaves && has_winter) {
        job.bare_trees.push_back(true);
    } else if (airflow.foliage == FoliageState::seasonal && !job.rose) {
        job.bare_trees = {foliage.is_bare(dates_of(context).front())};
    }
    const char* state = job.bare_trees.size() > 1 ? "in leaf and bare, by season"
                        : job.bare_trees.front()  ? "bare"
                                                  : "in leaf";
    job.parameters.push_back(
        {"Trees",
         site.trees.empty() ? "none"
         : !context.settings.study.trees
             ? "left out"
             : fmt::format("{}, {}; drag of {:g} a metre in leaf, and {:g} bare", grouped(site.trees.size()),
                           state, airflow.leaf_drag, airflow.bare_drag)});
}

void describe_grid(WindJob& job) {
    const FlowGrid& grid = job.plan.grid;
    job.parameters.push_back(
        {"Flow grid",
         fmt::format("{} by {} by {} cells, {:g} m wide over the studied ground, in a domain of {:.0f} by "
                     "{:.0f} by {:.0f} m",
                     grid.axes[0].cells(), grid.axes[1].cells(), grid.axes[2].cells(), job.plan.cell_m,
                     grid.box().size().x, grid.box().size().y, grid.axes[2].face(grid.axes[2].end()))});
}

}  // namespace

std::vector<double> directions_in(std::string_view list) {
    std::vector<double> all;
    for (const std::string_view item :
         trim(list).empty() ? std::vector<std::string_view>() : split(list, ",;")) {
        std::optional<double> degrees =
            parse_number(item.substr(0, item.size() - (item.ends_with("°") ? 2 : 0)));
        for (int point = 0; point < 16; ++point) {
            degrees = lower(item) == lower(compass_point(22.5 * point)) ? 22.5 * point : degrees;
        }
        if (!degrees || *degrees < 0 || *degrees > 360) {
            refuse(
                "--from has {}, but must list where the wind blows from: degrees from 0 to 360, clockwise "
                "from north, "
                "or points such as SW.",
                in_quotes(item));
        }
        if (std::ranges::none_of(all,
                                 [&](double other) { return std::remainder(other - *degrees, 360) == 0; })) {
            all.push_back(*degrees);
        }
    }
    if (all.size() > most_directions) {
        refuse("--from has {} directions, and a study takes {} at most.", all.size(), most_directions);
    }
    return all;
}

const char* compass_point(double from_deg) {
    static constexpr std::array names{"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                      "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    return names.at(std::lround(from_deg / 22.5) % names.size());
}

WindJob plan_wind_job(const StudyContext& context) {
    const Site& site = context.loaded.site;
    WindJob job;
    job.rules = wind_rules_in(context.settings.airflow.rule);
    const Foliage foliage(context.settings.study, site.origin);
    const std::vector<double> directions = directions_in(context.settings.airflow.from);
    if (directions.empty()) {
        add_rose(context, foliage, job);
    }
    job.area = studied_ground(context);
    std::vector<glm::dvec2> focus;
    for_each_point(job.area, [&](glm::dvec2 corner) { focus.push_back(corner); });
    std::ranges::transform(site.study_inputs.points, std::back_inserter(focus), &SensorPoint::place);
    warn_of_stray_point(context);
    const Settings& settings = context.settings;
    job.plan =
        choose_grid(context, focus, settings.airflow.cell_m ? settings.airflow.cell_m : settings.study.grid_m,
                    cells_of_wind_study);
    add_approaches(context, directions, job);
    add_foliage(context, foliage, bounds(Footprint{{focus}}), job);
    describe_grid(job);
    return job;
}

WindJob plan_one_wind(const StudyContext& context, Footprint ground, double from_deg, double usual_cells) {
    WindJob job;
    job.area = std::move(ground);
    std::vector<glm::dvec2> focus;
    for_each_point(job.area, [&](glm::dvec2 corner) { focus.push_back(corner); });
    job.plan = choose_grid(context, focus, context.settings.airflow.cell_m, usual_cells);
    add_approaches(context, {from_deg}, job);
    describe_grid(job);
    return job;
}

void check_wind(const StudyRequest& request) {
    const AirflowSettings& airflow = request.settings.airflow;
    static_cast<void>(wind_rules_in(airflow.rule));
    static_cast<void>(roughnesses_in(airflow.roughness));
    if (!directions_in(airflow.from).empty() &&
        (request.sets("airflow.directions") || request.sets("airflow.rule"))) {
        refuse(
            "--from gives the speeds in chosen winds, while --rule and --directions serve a study of "
            "comfort, which takes every "
            "direction from a weather file. Leave out one or the other.");
    }
    if (request.sets("study.surfaces") &&
        lower(request.settings.study.surfaces).find("facade") != std::string::npos) {
        refuse(
            "a wind study measures at head height over the ground and the roofs, and not on facades. For a "
            "balcony, give --points.");
    }
}

}  // namespace sunfield
