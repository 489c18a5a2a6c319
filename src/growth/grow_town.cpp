#include "growth/grow_town.h"

#include <algorithm>
#include <numeric>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "decoration/inferred_streets.h"
#include "growth/chances.h"
#include "growth/rebuilding.h"
#include "growth/review.h"
#include "growth/scenario_text.h"
#include "growth/town_builder.h"
#include "mesh/build_scene.h"
#include "site/building_history.h"

namespace sunfield {
namespace {

constexpr double m2_per_ha = 1e4;
constexpr int longest_period = 200;

/// With no demand and no dates, a town grows by this share of its built-up land in a year.
constexpr double usual_rate = 0.005;

/// Returns the buildings of all years. One with no date takes that of its cell in the land use.
std::vector<Building> dated_buildings(const Site& site) {
    std::vector<Building> buildings = buildings_of_all_years(site);
    const LandUseRecord& record = site.study_inputs.growth.land_use;
    for (Building& building : buildings) {
        if (building.phase == Phase::replaced) {
            building.footprint.clear();
        }
        if (record.exists() && building.years.from == 0 && !building.footprint.empty()) {
            const glm::ivec2 cell = record.cell_at(centroid(building.footprint));
            building.years.from =
                std::max<std::int16_t>(record.first_built.holds(cell) ? record.first_built[cell] : 0, 0);
        }
    }
    return buildings;
}

std::shared_ptr<const Site> site_as_of(const Site& site, const std::vector<Building>& buildings, int year) {
    const auto start = std::make_shared<Site>(site);
    start->buildings = buildings;
    start->former_footprints.clear();
    turn_back(start->buildings, year);
    set_former_aside(*start);
    const LandUseRecord& record = site.study_inputs.growth.land_use;
    const bool has_record =
        std::ranges::any_of(record.first_built.values, [&](int first) { return first > 0 && first <= year; });
    if (bounds(start->buildings).empty() && (!has_record || !site.buildings.empty())) {
        refuse("nothing is built in {}, so there is no town to grow from. {}", year,
               site.buildings.empty() && !record.exists()
                   ? "Give building footprints, or rasters of land use as landuse=FILE."
                   : "Choose a later year with --from.");
    }
    return start;
}

/// Takes one scenario from its settings to its results.
class Grower {
public:
    Grower(const Site& site, const Settings& settings, Observer& observer)
        : settings_(settings.growth),
          observer_(observer),
          period_{static_cast<std::int16_t>(settings_.from.value_or(0)),
                  static_cast<std::int16_t>(settings_.to.value_or(0))},
          buildings_(dated_buildings(site)),
          scenario_{
              {}, site_as_of(site, buildings_, period_.from), settings_, settings.import.storey_height_m},
          start_(*scenario_.start),
          extent_(growth_extent(start_, settings_.land_ha.value_or(0) * m2_per_ha)),
          obstacles_(start_, settings, extent_),
          network_(obstacles_),
          zoning_(start_.study_inputs.growth.zones, settings) {
        scenario_.figures.has_buildings = !site.buildings.empty();
        for (int year = period_.from; year <= period_.until; ++year) {
            scenario_.figures.years.push_back({year});
        }
    }

    GrowthScenario grow(ChanceDetail detail) {
        observer_.progress("Calibrating", -1);
        const bool knows_streets = find_streets();
        grid_ = make_growth_grid(start_, buildings_, extent_, network_, knows_streets, settings_);
        const Tendencies tendencies = calibrate(grid_, period_.from);
        describe(tendencies);
        const Automaton automaton(grid_, tendencies, period_.from, settings_.sprawl, false);
        const Demand demand = find_demand();
        if (scenario_.figures.has_buildings) {
            build(automaton, demand);
        }
        count_years(demand);
        review_planned_roads(scenario_);
        review_blank_land(scenario_);
        observer_.progress("Running the hindcast", -1);
        scenario_.figures.hindcast = hindcast(grid_, period_, settings_);
        if (detail != ChanceDetail::none) {
            observer_.progress("Mapping the chances", -1);
            const double land_m2 = scenario_.figures.years.back().land_ha * m2_per_ha;
            scenario_.chances =
                map_chances(run_many(automaton, grid_, period_, cells_for(land_m2, automaton), settings_),
                            grid_, start_, obstacles_, period_.from, land_m2);
        }
        return std::move(scenario_);
    }

private:
    /// Fills the network, and tells whether its streets are known to be those of the first year.
    bool find_streets() {
        for (const Way& way : start_.streetscape.ways) {
            if (is_town_street(way)) {
                network_.add_built(Ring(way.points.begin(), way.points.end()), way.width_m);
            }
        }
        if (!scenario_.figures.has_buildings) {
            return !network_.roads.empty();
        }
        if (network_.roads.empty()) {
            assume_streets();
            return false;
        }
        const std::size_t later = std::ranges::count_if(
            buildings_, [&](const Building& one) { return one.years.from > period_.from; });
        const bool is_past = 50 * later > buildings_.size();
        if (is_past) {
            scenario_.basis.emplace_back(
                "The streets and the land cover are today's. So that they do not give the answer away, the "
                "distance "
                "to a street does not steer the growth.");
        }
        return !is_past;
    }

    void assume_streets() {
        const auto assume = [&](const Ring& line, double width_m) {
            network_.add_built(line, width_m);
            scenario_.streets.push_back({line, width_m, 0, NewStreet::Origin::assumed});
        };
        for (const Way& way : infer_streets(mesh_buildings(start_), start_)) {
            assume(Ring(way.points.begin(), way.points.end()), way.width_m);
        }
        if (network_.roads.empty()) {
            const Box2 town = bounds(start_.buildings).grown(12);
            assume({town.min, {town.max.x, town.min.y}}, 6);
        }
        scenario_.basis.emplace_back(
            "No input maps the streets, so they were assumed from the gaps between the buildings.");
    }

    void describe(const Tendencies& tendencies) {
        std::vector<std::string>& basis = scenario_.basis;
        const std::array<double, pulls>& shares = tendencies.shares;
        basis.push_back(fmt::format(
            "{}: {:.0f}% of new patches start near recent building, {:.0f}% near any building, and {:.0f}% "
            "further out.",
            tendencies.fitted.is_dated() ? fmt::format("Calibrated on the growth from {} to {}",
                                                       tendencies.fitted.from, tendencies.fitted.until)
                                         : "There are too few dates to calibrate on, so the defaults hold",
            100 * (shares[3] + shares[4]), 100 * (shares[1] + shares[2]), 100 * shares[0]));
        if (!start_.terrain.has_relief) {
            basis.emplace_back("There is no elevation model, so all land counts as level.");
        }
        if (scenario_.figures.has_buildings && start_.cover.shapes.empty()) {
            basis.emplace_back(
                "There is no land cover, so nothing keeps the town off water, woods or parks.");
        }
    }

    [[nodiscard]] double built_up_m2() const {
        return grid_.cell_m2() *
               static_cast<double>(std::ranges::count_if(
                   grid_.first_built.values, [&](int year) { return year > 0 && year <= period_.from; }));
    }

    [[nodiscard]] double open_m2() const {
        double cells = 0;
        for_each_cell(grid_.open_share, [&](glm::ivec2 cell) {
            cells += grid_.is_built(cell, period_.from) ? 0 : grid_.open_share[cell];
        });
        return cells * grid_.cell_m2();
    }

    /// Returns how many cells give that much land, since few of those that growth is drawn to are wholly
    /// open.
    [[nodiscard]] double cells_for(double land_m2, const Automaton& automaton) const {
        const std::vector<float>& potential = automaton.potential().values;
        const double share =
            std::inner_product(potential.begin(), potential.end(), grid_.open_share.values.begin(), 1e-9) /
            std::accumulate(potential.begin(), potential.end(), 1e-9);
        return land_m2 / grid_.cell_m2() / share;
    }

    Demand find_demand() {
        std::string& words = scenario_.figures.demand;
        if (settings_.floor_area_m2) {
            if (!scenario_.figures.has_buildings) {
                refuse(
                    "land use says nothing of floors. Give the demand with --land, or add building "
                    "footprints.");
            }
            words = square_metres(*settings_.floor_area_m2) + " of floor";
            return {*settings_.floor_area_m2, true};
        }
        const int span = period_.until - period_.from;
        const int last = grid_.date_until(period_.from);
        const int first = last == 0 ? 0 : std::max(grid_.date_until(last - 20), grid_.dates.front());
        double land_m2 = settings_.land_ha.value_or(0) * m2_per_ha;
        std::string reason;
        if (!settings_.land_ha && last > first) {
            land_m2 = static_cast<double>(grid_.built_between(first, last).size()) * grid_.cell_m2() * span /
                      (last - first);
            reason = fmt::format(", as in the trend of {} to {}", first, last);
        } else if (!settings_.land_ha) {
            land_m2 = usual_rate * span * built_up_m2();
            reason = fmt::format(", which is an assumed {:g}% of the town a year", 100 * usual_rate);
        }
        words = hectares(land_m2) + " of land" + reason;
        if (land_m2 > open_m2()) {
            refuse("the demand is {}, but {}", words, describe_room());
        }
        return {land_m2};
    }

    [[nodiscard]] std::string describe_room() const {
        return fmt::format(
            "only {} are open within {}. The rest is built on, steep or protected, or is water, wood, park "
            "or paving. "
            "Lower the demand, give the town more room, or ask for floor area and allow more height.",
            hectares(open_m2()), start_.study_inputs.boundary.empty() ? "the map" : "the boundary");
    }

    void build(const Automaton& automaton, Demand demand) {
        const std::vector<Rebuild> rebuilds =
            possible_rebuilds(start_, obstacles_, zoning_, period_.from, settings_.seed);
        std::size_t count = 0;
        double rebuilt_m2 = 0;
        const auto rebuild_up_to = [&](double floor_m2) {
            for (; count < rebuilds.size() && rebuilt_m2 + rebuilds[count].gain_m2 / 2 < floor_m2; ++count) {
                rebuilt_m2 += rebuilds[count].gain_m2;
            }
        };
        if (demand.is_floor) {
            require_room_for(demand.area_m2, rebuilds);
            rebuild_up_to(settings_.rebuilding * demand.area_m2);
        }
        const double met_m2 =
            TownBuilder(grid_, zoning_, network_, scenario_)
                .build(automaton, {demand.area_m2 - rebuilt_m2, demand.is_floor}, observer_);
        double new_floor_m2 = 0;
        std::ranges::for_each(scenario_.buildings,
                              [&](const NewBuilding& one) { new_floor_m2 += one.floor_area_m2(); });
        rebuild_up_to(demand.is_floor
                          ? demand.area_m2 - met_m2
                          : new_floor_m2 * settings_.rebuilding / std::max(1 - settings_.rebuilding, 1e-9));
        double sum_m2 = 0;
        for (const Rebuild& rebuild : std::span(rebuilds).first(count)) {
            const double share = (sum_m2 + rebuild.gain_m2 / 2) / rebuilt_m2;
            sum_m2 += rebuild.gain_m2;
            scenario_.buildings.push_back(rebuild.building);
            scenario_.buildings.back().year =
                period_.from + static_cast<int>(std::ceil(share * (period_.until - period_.from)));
        }
        const double all_m2 = met_m2 + (demand.is_floor ? rebuilt_m2 : 0);
        // One more plot would overshoot a demand that is this near.
        constexpr double one_plot_m2 = 1500;
        if (demand.area_m2 - all_m2 > std::max(one_plot_m2, 0.005 * demand.area_m2) ||
            scenario_.buildings.empty()) {
            scenario_.figures.shortfall = fmt::format(
                "Only {} of the {} could be built. {} were open at the start; what is left of them is too "
                "narrow for "
                "a plot, or no street can reach it.",
                demand.is_floor ? square_metres(all_m2) : hectares(all_m2),
                demand.is_floor ? square_metres(demand.area_m2) : hectares(demand.area_m2),
                hectares(open_m2()));
        }
    }

    /// Refuses more floor than the open land could hold if half of it were built as high as anything may be.
    void require_room_for(double floor_m2, const std::vector<Rebuild>& rebuilds) const {
        double highest_m = std::max(settings_.max_height_m.value_or(0),
                                    std::ranges::max(start_.buildings, {}, &Building::top_m).top_m);
        for (const Zone& zone : start_.study_inputs.growth.zones) {
            highest_m =
                std::max(highest_m, zone.zoning.height_m.value_or(
                                        2 * zone.zoning.floor_area_ratio.value_or(0) * zoning_.storey_m()));
        }
        double room_m2 = 0.5 * open_m2() * highest_m / zoning_.storey_m();
        std::ranges::for_each(rebuilds, [&](const Rebuild& rebuild) { room_m2 += rebuild.gain_m2; });
        if (floor_m2 > room_m2) {
            refuse("the demand of {} cannot fit: {}", scenario_.figures.demand, describe_room());
        }
    }

    void count_years(Demand demand) {
        std::vector<GrowthYear>& years = scenario_.figures.years;
        const auto since = [&](int year) { return std::span(years).subspan(year - period_.from); };
        const double storey_m = zoning_.storey_m();
        for (const NewBuilding& building : scenario_.buildings) {
            const int before =
                building.replaces ? storeys_of(start_.buildings[*building.replaces], storey_m) : 0;
            const double added_m2 = area(building.footprint) * (building.storeys - before);
            for (GrowthYear& year : since(building.year)) {
                year.floor_area_m2 += added_m2;
                ++year.buildings;
                year.rebuilt += building.replaces ? 1 : 0;
            }
        }
        for (const NewPlot& plot : scenario_.plots) {
            std::ranges::for_each(since(plot.year), [&](GrowthYear& year) {
                year.land_ha += signed_area(plot.outline) / m2_per_ha;
            });
        }
        for (const NewStreet& street : scenario_.streets) {
            const double length_m = length_of(on_the_ground(street.line));
            const double land_ha = land_of(street) / m2_per_ha;
            for (GrowthYear& year :
                 since(street.origin == NewStreet::Origin::grown ? street.year : period_.until + 1)) {
                year.land_ha += land_ha;
                year.streets_m += length_m;
            }
        }
        double floor_m2 = 0;
        for (const Building& building : start_.buildings) {
            if (!building.footprint.empty() && !building.is_canopy &&
                lies_in(extent_, building.footprint[0][0][0])) {
                floor_m2 += area(building.footprint) * storeys_of(building, storey_m);
            }
        }
        const double town_m2 = built_up_m2();
        for (GrowthYear& year : years) {
            if (!scenario_.figures.has_buildings) {
                year.land_ha =
                    demand.area_m2 / m2_per_ha * (year.year - period_.from) / (period_.until - period_.from);
            }
            year.density =
                (floor_m2 + year.floor_area_m2) / std::max(town_m2 + year.land_ha * m2_per_ha, 1.0);
        }
    }

    GrowthSettings settings_;
    Observer& observer_;
    Years period_;
    std::vector<Building> buildings_;  ///< The real buildings of all years.
    GrowthScenario scenario_;
    const Site& start_;
    Box2 extent_;
    GrowthObstacles obstacles_;
    StreetNetwork network_;
    ZoningMap zoning_;
    GrowthGrid grid_;
};

}  // namespace

void check_growth(const GrowthSettings& settings) {
    if (!settings.from || !settings.to) {
        refuse("a scenario needs its first and its last year, as in --from 2026 --to 2060.");
    }
    if (*settings.to <= *settings.from || *settings.to - *settings.from > longest_period) {
        refuse("--to is {}, but must be from 1 to {} years after --from, which is {}.", *settings.to,
               longest_period, *settings.from);
    }
    if (settings.land_ha && settings.floor_area_m2) {
        refuse("the demand is either land or floor area. Give only one of --land and --floor-area.");
    }
}

GrowthScenario grow_town(const Site& site, const Settings& settings, ChanceDetail detail,
                         Observer& observer) {
    check_growth(settings.growth);
    return Grower(site, settings, observer).grow(detail);
}

}  // namespace sunfield
