#include "study/heat/street_flow.h"

#include <tbb/parallel_for.h>

#include <mutex>

#include "core/fail.h"
#include "core/hull.h"
#include "flow/steady_flow.h"
#include "study/shared_work.h"

namespace sunfield {
namespace {

constexpr double usual_cells = 1.2e6;

/// Calm air is taken to drift at this speed, as it is for the heat island.
constexpr float least_wind_m_s = 0.5F;

using Corners = std::array<KeptCells::Corner, 8>;

/// Returns the cells around a place. One in a gap that the grid has closed takes those of the first air above
/// it.
Corners corners_near(const KeptCells& cells, glm::dvec3 place) {
    Corners corners = cells.corners_at(place);
    const auto is_empty = [](const KeptCells::Corner& corner) { return corner.weight == 0; };
    for (int lift = 0; lift < 500 && std::ranges::all_of(corners, is_empty); ++lift) {
        place.z += 2;
        corners = cells.corners_at(place);
    }
    return corners;
}

/// Returns the lowest open cell of each column beyond the sources, with the area of its ground.
std::vector<std::pair<std::int32_t, float>> floors_beyond(const KeptCells& cells,
                                                          const std::function<bool(glm::dvec2)>& is_covered) {
    const FlowGrid& grid = cells.frame.grid;
    const glm::ivec3 end = cells.frame.layout.end;
    std::vector<std::pair<std::int32_t, float>> floors;
    for (glm::ivec3 cell(GridAxis::first); cell.y < end.y; ++cell.y) {
        for (cell.x = GridAxis::first; cell.x < end.x; ++cell.x) {
            for (cell.z = GridAxis::first;
                 cell.z + 1 < end.z && cells.slots[cells.frame.layout.index(cell)] < 0;) {
                ++cell.z;
            }
            if (const std::int32_t slot = cells.slots[cells.frame.layout.index(cell)];
                slot >= 0 && !is_covered(grid.in_site(grid.centre(cell)))) {
                floors.emplace_back(slot, static_cast<float>(grid.widths(cell).x * grid.widths(cell).y));
            }
        }
    }
    return floors;
}

}  // namespace

WindJob plan_street_flow(const StudyContext& context, const StudyResult& result,
                         std::span<const HeatHour> hours) {
    glm::dvec2 from(0);
    for (const HeatHour& hour : hours) {
        // The hours of sunlight matter most, since they give the most heat.
        from += hour.weather.wind_from * hour.weather.wind_m_s * (100 + hour.global_w_m2);
    }
    const std::vector<double> given = directions_in(context.settings.airflow.from);
    if (given.empty() && from == glm::dvec2(0)) {
        refuse(
            "--airflow needs the wind's direction, and the weather has none (wind_from_deg) on the chosen "
            "day. Give it, as in --from SW.");
    }
    Footprint ground = result.region.shape();
    if (result.is_of_points) {
        Ring corners;
        for (const Sensor& sensor : result.sensors) {
            std::ranges::copy(ring_around(Box2{sensor.place, sensor.place}.grown(20)),
                              std::back_inserter(corners));
        }
        ground = {{convex_hull(corners)}};
    }
    return plan_one_wind(context, std::move(ground),
                         given.empty() ? std::fmod(std::round(azimuth_of(from)) + 360, 360) : given.front(),
                         usual_cells);
}

void describe_street_flow(const WindJob& job, std::span<const HeatHour> hours, ReportText& report) {
    const double from_deg = job.approaches.front().from_deg;
    const auto astray = std::ranges::count_if(hours, [&](const HeatHour& hour) {
        return hour.weather.wind_from != glm::vec2(0) &&
               std::abs(std::remainder(azimuth_of(hour.weather.wind_from) - from_deg, 360)) > 45;
    });
    report.add_caveat(fmt::format(
        "One wind was solved, from {:g}° ({}) in cells of {:g} m, and scaled to each hour's speed.{} No "
        "measurement supports the pattern of the air's temperature.",
        from_deg, compass_point(from_deg), job.plan.cell_m,
        astray == 0 ? ""
                    : fmt::format(" In {} of the {} hours, the weather's wind is over 45° from that.", astray,
                                  hours.size())));
    report.parameters = report.parameters + job.parameters;
}

StreetFlow::StreetFlow(const StudyContext& context, const WindJob& job, Date date)
    : station_m_s_(static_cast<float>(job.approaches.front().station_m_s)) {
    const AirflowSettings& airflow = context.settings.airflow;
    const double trees = context.settings.study.trees ? 1 : 0;
    const bool is_bare = Foliage(context.settings.study, context.loaded.site.origin).is_bare(date);
    Obstacles obstacles{context.loaded.scene, false,
                        trees * (is_bare ? airflow.bare_drag : airflow.leaf_drag), trees * airflow.leaf_drag};
    std::ranges::transform(sites_of(context), std::back_inserter(obstacles.others),
                           [](const LoadedScene* one) { return &one->scene; });
    context.observer.progress("Cutting the site into the grid", -1);
    const SteadyFlow flow(job.plan, obstacles);
    const FlowDomain& domain = flow.domain();
    const auto at_heads = std::make_shared<KeptCells>(domain, [&](glm::ivec3 cell) {
        return job.plan.focus.distance(domain.grid.centre(cell)) <= job.plan.cell_m &&
               is_near_floor(domain, cell, 2);
    });
    const auto everywhere = std::make_shared<KeptCells>(domain, [](glm::ivec3) { return true; });
    SolvedWind wind{{at_heads, {}}, {everywhere, {}}, {}};
    FlowGuess solution;
    flow.solve(
        job.approaches.front().inflow, job.approaches.front().from_deg,
        {airflow.tolerance, airflow.iterations},
        [&](double done) { context.observer.progress("Solving the wind", done); }, solution, wind);
    field_ = std::move(wind.throughout);
    has_settled_ = wind.convergence.has_settled;
    transport_.emplace(domain, solution.state, *everywhere);
}

CarriedHeat StreetFlow::carry(const GivenHeat& heat, std::span<const HeatHour> hours,
                              const std::function<bool(glm::dvec2)>& is_covered,
                              std::span<const float> background_w_m2, std::span<const glm::vec3> places,
                              Observer& observer) const {
    const KeptCells& cells = *field_.cells;
    std::vector<Corners> at_sources(heat.sources.size());
    std::vector<Corners> at_places(places.size());
    tbb::parallel_for(std::size_t{0}, at_sources.size(),
                      [&](std::size_t i) { at_sources[i] = corners_near(cells, heat.sources[i].place); });
    tbb::parallel_for(std::size_t{0}, at_places.size(),
                      [&](std::size_t i) { at_places[i] = corners_near(cells, places[i]); });
    const std::vector<std::pair<std::int32_t, float>> floors = floors_beyond(cells, is_covered);
    const auto release = [&](std::size_t hour) {
        HeatRelease made{std::max(hours[hour].weather.wind_m_s, least_wind_m_s) / station_m_s_, 0,
                         std::vector<float>(cells.open.size())};
        double rising = 0;
        for (std::size_t i = 0; i < at_sources.size(); ++i) {
            const float source = heat.sources[i].area_m2 * heat.w_m2[hour][i] / air_heat_capacity;
            rising += std::max(source, 0.F);
            for (const auto& [slot, weight] : at_sources[i]) {
                made.sources[slot] += weight * source;
            }
        }
        // Warm walls and streets stir the air even while cold roofs take more heat than they give.
        made.surface_flux = static_cast<float>(rising / heat.plan_area_m2);
        for (const auto& [slot, area_m2] : floors) {
            made.sources[slot] += area_m2 * background_w_m2[hour] / air_heat_capacity;
        }
        return made;
    };
    CarriedHeat carried{std::vector<std::vector<float>>(hours.size()), std::vector<double>(hours.size()),
                        std::vector<double>(hours.size())};
    std::mutex telling;
    double done = 0;
    observer.progress("Carrying the heat downwind", 0);
    transport_.value().solve(hours.size(), release, [&](std::size_t hour, const WarmedAir& air) {
        for (const Corners& corners : at_places) {
            float& excess_k = carried.excess_k[hour].emplace_back();
            std::ranges::for_each(corners, [&](const KeptCells::Corner& corner) {
                excess_k += corner.weight * air.excess_k[corner.slot];
            });
        }
        carried.given_w[hour] = air_heat_capacity * air.given;
        carried.carried_out_w[hour] = air_heat_capacity * air.carried_out;
        const std::scoped_lock lock(telling);
        carried.unsettled_hours += air.has_settled ? 0 : 1;
        observer.progress("Carrying the heat downwind", ++done / static_cast<double>(hours.size()));
    });
    return carried;
}

}  // namespace sunfield
