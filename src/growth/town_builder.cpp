#include "growth/town_builder.h"

#include <algorithm>
#include <complex>
#include <utility>

#include "core/cells.h"
#include "growth/chances.h"
#include "mesh/decks.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double fine_cell_m = 5;
constexpr std::size_t models_of_a_quarter = 90;
constexpr double planned_road_width_m = 7.5;

/// A larger patch is laid out in several parts, one after the other.
constexpr std::size_t most_patch_cells = 120;

double median_of(std::span<const HouseForm* const> models, const auto& measure) {
    std::vector<double> values(models.size());
    std::ranges::transform(models, values.begin(), measure);
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace

double land_of(const NewStreet& street) {
    return length_of(on_the_ground(street.line)) * (street.width_m + 2 * pavement_m);
}

TownBuilder::TownBuilder(const GrowthGrid& grid, const ZoningMap& zoning, StreetNetwork& network,
                         GrowthScenario& scenario)
    : grid_(grid),
      zoning_(zoning),
      network_(network),
      scenario_(scenario),
      forms_(*scenario.start, network, zoning.storey_m()),
      winding_(scenario.settings.seed),
      random_(scramble(scenario.settings.seed)) {
    for (const PlannedRoad& road : scenario.start->study_inputs.growth.roads) {
        planned_.push_back(&road);
        network.obstacles.add_line(road.line, planned_road_width_m / 2 + pavement_m, by_path);
    }
    std::ranges::stable_sort(planned_, {}, &PlannedRoad::year);
}

int TownBuilder::year_at(double met_m2) const {
    const int from = scenario_.figures.years.front().year;
    const int span = scenario_.figures.years.back().year - from;
    return from +
           std::clamp(static_cast<int>(std::ceil(span * met_m2 / std::max(demand_.area_m2, 1.0))), 1, span);
}

void TownBuilder::open_planned_roads(int year) {
    for (; open_roads_ < planned_.size() && planned_[open_roads_]->year <= year; ++open_roads_) {
        const PlannedRoad& road = *planned_[open_roads_];
        network_.add_built(road.line, planned_road_width_m);
        scenario_.streets.push_back(
            {road.line, planned_road_width_m, std::max(road.year, year_at(0)), NewStreet::Origin::planned});
    }
}

double TownBuilder::build(Automaton automaton, Demand demand, Observer& observer) {
    demand_ = demand;
    const int from = scenario_.figures.years.front().year;
    const int to = scenario_.figures.years.back().year;
    int step = 0;
    for (bool wants_more = demand.area_m2 > 0; wants_more;) {
        const double share = met_m2_ / demand.area_m2;
        observer.progress("Growing", share);
        open_planned_roads(year_at(met_m2_));
        if (const int now = static_cast<int>(share * growth_steps); std::exchange(step, now) != now) {
            automaton.advance_to(glm::mix<double>(from, to, share));
        }
        const std::vector<glm::ivec2> patch = automaton.next_patch(most_patch_cells, random_);
        wants_more = !patch.empty() && build_quarter(patch, automaton);
    }
    open_planned_roads(to);
    return met_m2_;
}

Quarter TownBuilder::quarter_of(std::span<const glm::ivec2> patch) const {
    // A quarter reaches a little into the cells around it, so that it meets the town.
    constexpr double margin_m = 15;
    const auto box_of = [&](glm::ivec2 cell) {
        const dvec2 centre = grid_.first_built.centre_of(cell);
        return Box2{centre, centre}.grown(grid_.first_built.cell_m / 2 + margin_m);
    };
    Box2 box;
    std::ranges::for_each(patch, [&](glm::ivec2 cell) { box.add(box_of(cell)); });
    Quarter quarter{{box, fine_cell_m, 0}, grid_.first_built.centre_of(patch.front())};
    for (const glm::ivec2 cell : patch) {
        const Box2 own = box_of(cell).grown(-fine_cell_m / 2);
        const glm::ivec2 low = quarter.land.cell_at(own.min);
        const glm::ivec2 high = quarter.land.cell_at(own.max);
        for (int y = low.y; y <= high.y; ++y) {
            std::fill(&quarter.land[{low.x, y}], &quarter.land[{high.x, y}] + 1, 1);
        }
    }
    return quarter;
}

void TownBuilder::take_measures(std::span<const HouseForm* const> models, Quarter& quarter) const {
    quarter.garden_m =
        std::clamp(5 + 1.1 * median_of(models, [](const HouseForm* one) { return one->gap_m; }), 8.0, 18.0);
    quarter.plot_depth_m = quarter.garden_m + median_of(models, [](const HouseForm* one) {
                               return one->setback_m + one->size_m.y;
                           });
    // Houses on a grid of streets all face the same four ways, and the new streets then wind little.
    std::complex<double> order;
    for (const HouseForm* model : models) {
        order += std::pow(std::complex(model->facing.x, model->facing.y), 4);
    }
    quarter.bend_deg = glm::mix(30.0, 5.0, std::abs(order) / static_cast<double>(models.size()));
    if (const auto street = network_.nearest(models.front()->place, 100)) {
        quarter.street_width_m = std::clamp(network_.roads[street->junction.road].width_m, 5.5, 7.0);
    }
}

void TownBuilder::require(Junction junction, Extensions& extensions) const {
    // The streets that it hangs from are found from the inside out, and are built in the other order.
    const std::size_t first = extensions.size();
    for (std::optional<Junction> next = junction; next;) {
        const Road& road = network_.roads[next->road];
        const bool is_new = road.built_m == 0;
        if (const double along_m = std::min(next->along_m, road.length_m()); along_m > road.built_m + 0.1) {
            extensions.insert(extensions.begin() + static_cast<std::ptrdiff_t>(first), {next->road, along_m});
        }
        next = is_new ? road.start : std::nullopt;
    }
}

double TownBuilder::land_m2(const Extensions& extensions) const {
    double sum = 0;
    for (const Junction extension : extensions) {
        const Road& road = network_.roads[extension.road];
        sum += (extension.along_m - road.built_m) * 2 * road.reach_m();
    }
    return sum;
}

void TownBuilder::extend(const Extensions& extensions, int year) {
    std::vector<NewStreet>& streets = scenario_.streets;
    for (const Junction extension : extensions) {
        Road& road = network_.roads[extension.road];
        if (extension.along_m < road.built_m + 0.1) {
            continue;
        }
        met_m2_ += demand_.is_floor ? 0 : land_m2({extension});
        const std::vector<dvec2> line =
            road.between(std::exchange(road.built_m, extension.along_m), extension.along_m);
        if (const auto latest = latest_.find(extension.road);
            latest != latest_.end() && streets[latest->second].year == year) {
            std::vector<dvec2>& earlier = streets[latest->second].line;
            earlier.insert(earlier.end(), line.begin() + 1, line.end());
        } else {
            latest_[extension.road] = streets.size();
            streets.push_back({line, road.width_m, year});
        }
    }
}

bool TownBuilder::build_quarter(std::span<const glm::ivec2> patch, Automaton& automaton) {
    Quarter quarter = quarter_of(patch);
    const std::vector<const HouseForm*> models = forms_.nearest(quarter.middle, models_of_a_quarter);
    take_measures(models, quarter);
    const std::size_t first_road = network_.roads.size();
    plan_streets(quarter, winding_, random_, network_);
    std::vector<PlannedPlot> plots = lay_plots(quarter, models, forms_, zoning_, random_, network_);
    bool is_full = false;
    for (PlannedPlot& plot : plots) {
        Extensions extensions;
        require(plot.frontage, extensions);
        double own_m2 = demand_.is_floor ? 0 : signed_area(plot.outline);
        for (const NewBuilding& building : demand_.is_floor ? plot.buildings : std::span<NewBuilding>()) {
            own_m2 += building.floor_area_m2();
        }
        if (const double cost_m2 = own_m2 + (demand_.is_floor ? 0 : land_m2(extensions));
            met_m2_ + cost_m2 - own_m2 / 2 > demand_.area_m2) {
            is_full = is_full || met_m2_ + own_m2 > demand_.area_m2;
            network_.obstacles.remove(plot.obstacle);
            continue;
        }
        const int year = year_at(met_m2_ + own_m2 / 2);
        extend(extensions, year);
        met_m2_ += own_m2;
        for (NewBuilding& building : plot.buildings) {
            building.year = year;
            automaton.build(grid_.first_built.cell_at(centroid(building.footprint)));
            scenario_.buildings.push_back(std::move(building));
        }
        scenario_.plots.push_back({std::move(plot.outline), year});
    }
    close_blocks(first_road);
    for (std::size_t road = first_road; road < network_.roads.size(); ++road) {
        network_.drop_unbuilt(road);
    }
    return !is_full;
}

/// Builds the rest of each street that was planned to join another, where little else is needed for that.
void TownBuilder::close_blocks(std::size_t first_road) {
    constexpr double longest_rest_m = 140;
    for (std::size_t number = first_road; number < network_.roads.size(); ++number) {
        const Road& road = network_.roads[number];
        if (!road.end || !road.start ||
            (road.built_m == 0 && network_.roads[road.start->road].built_m == 0)) {
            continue;
        }
        Extensions extensions;
        require(*road.end, extensions);
        require({number, road.length_m()}, extensions);
        const double rest_m2 = land_m2(extensions);
        if (rest_m2 < longest_rest_m * 2 * road.reach_m() &&
            (demand_.is_floor || met_m2_ + rest_m2 < demand_.area_m2)) {
            extend(extensions, year_at(met_m2_));
        }
    }
}

}  // namespace sunfield
