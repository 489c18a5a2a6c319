#include "study/heat/heat_simulation.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "study/heat/energy_balance.h"

namespace sunfield {
namespace {

/// The limit on hours times sensors. Each takes 16 bytes, and as much again once it is in a column.
constexpr double most_sensor_hours = 1.2e8;

/// The wind that cools a surface is the one this far from it.
constexpr float off_surface_m = 1.5F;

/// The UTCI assumes a logarithmic wind over ground of this roughness length.
constexpr double utci_roughness_m = 0.01;

class HeatSimulation {
public:
    HeatSimulation(const StudyContext& context, const TraceScene& casters, std::span<const HeatSpell> spells,
                   const SimulatedHeat* existing, StudyResult& result)
        : context_(context),
          casters_(casters),
          spells_(spells),
          existing_(existing),
          result_(result),
          made_{{ThermalMaterials(context.settings.heat.materials.path), hours_of(spells), result.sensors},
                &context.loaded},
          findings_(made_.findings),
          materials_(context, findings_.materials),
          patches_(context, casters, result, materials_) {}

    SimulatedHeat run() {
        sort_sensors();
        survey_neighbourhood();
        if (const Settings& settings = context_.settings;
            (settings.heat.airflow || !settings.airflow.from.empty()) &&
            context_.purpose == RunPurpose::result) {
            solve_flow();
        }
        list_sources();
        balance();
        made_.flow ? carry_heat() : estimate_air();
        feel();
        choose_hours();
        describe();
        return std::move(made_);
    }

private:
    void sort_sensors() {
        const Sensors& sensors = findings_.sensors;
        for (std::uint32_t i = 0; i < sensors.size(); ++i) {
            const Makeup& makeup = findings_.makeups.emplace_back(patches_.makeups[patches_.of_sensor[i]]);
            if (!makeup.is_water) {
                findings_.elements.at(static_cast<std::size_t>(makeup.element)).push_back(i);
            }
            if (sensors[i].surface == Surface::point ||
                (sensors[i].surface == Surface::ground && !makeup.is_water)) {
                findings_.people.push_back(i);
                people_.push_back({.place = sensors[i].place, .surface = sensors[i].surface});
            }
        }
        if (people_.empty()) {
            refuse(
                "the studied area has no dry, open ground for people to stand on. Check --area, and that "
                "--surfaces has ground.");
        }
    }

    void survey_neighbourhood() {
        context_.observer.progress("Surveying the neighbourhood", -1);
        Box2 box;
        std::ranges::for_each(patches_.all, [&](const Sensor& patch) { box.add(glm::dvec2(patch.place)); });
        // An option's effect on the air comes from the heat that it gives, so its form must not count as
        // well.
        made_.neighbourhood = existing_ != nullptr
                                  ? existing_->neighbourhood
                                  : std::make_shared<Neighbourhood>(box, casters_, context_.loaded.site,
                                                                    materials_, findings_.materials);
    }

    void solve_flow() {
        made_.job =
            existing_ != nullptr ? existing_->job : plan_street_flow(context_, result_, findings_.hours);
        const LoadedScene& loaded = context_.loaded;
        const bool is_same = existing_ != nullptr && !loaded.has_proposal() &&
                             loaded.site.trees.size() == existing_->loaded->site.trees.size();
        made_.flow =
            is_same ? existing_->flow
                    : std::make_shared<StreetFlow>(context_, made_.job.value(), findings_.hours.front().date);
        describe_street_flow(made_.job.value(), findings_.hours, result_.report);
        if (!made_.flow->has_settled()) {
            context_.observer.warning(
                "the wind did not settle, so the local wind and the air's temperature are uncertain. A "
                "higher airflow.iterations may help.");
        }
    }

    [[nodiscard]] std::vector<LocalAir> air_at(const Sensors& places, float off_m) const {
        std::vector<LocalAir> all(places.size());
        tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t i) {
            all[i] = {
                made_.neighbourhood->island_factor(places[i].place),
                made_.flow ? made_.flow->wind_ratio(places[i].place + off_m * places[i].normal) : no_value};
        });
        return all;
    }

    void list_sources() {
        heat_.plan_area_m2 = patches_.plan_area_m2();
        std::ranges::transform(patches_.all, std::back_inserter(heat_.sources), [](const Sensor& patch) {
            return HeatSource{patch.place + 0.25F * patch.normal, patch.area_m2};
        });
        const std::vector<float> areas = crown_areas_m2(casters_);
        for (std::size_t i = 0; i < areas.size(); ++i) {
            if (const Crown& crown = casters_.crowns()[i]; patches_.covers(crown.centre)) {
                heat_.sources.push_back({crown.centre, areas[i]});
                is_deciduous_.push_back(crown.is_deciduous);
            }
        }
    }

    /// Returns the flux from each source in an hour, with that of the crowns after that of the patches.
    [[nodiscard]] std::vector<float> with_crowns(std::vector<float> w_m2, const HeatHour& hour) const {
        const Foliage foliage(context_.settings.study, context_.loaded.site.origin);
        const Ray through = foliage.ray({0, 0, 1}, foliage.is_bare(hour.date));
        for (const bool is_deciduous : is_deciduous_) {
            w_m2.push_back(leaf_heat_share * hour.global_w_m2 *
                           (1 - (is_deciduous ? through.through_deciduous : through.through_evergreen)));
        }
        return w_m2;
    }

    void take_heat(std::vector<float> w_m2) {
        Grid<float> amounts = made_.neighbourhood->blank();
        double sum_w = 0;
        for (std::size_t i = 0; i < w_m2.size(); ++i) {
            const HeatSource& source = heat_.sources[i];
            sum_w += w_m2[i] * source.area_m2;
            if (const glm::ivec2 cell = amounts.cell_at(source.place); amounts.holds(cell)) {
                amounts[cell] += w_m2[i] * source.area_m2;
            }
        }
        findings_.sensible_w_m2.push_back(static_cast<float>(sum_w / heat_.plan_area_m2));
        if (made_.flow) {
            heat_.w_m2.push_back(std::move(w_m2));
        } else if (context_.shared != nullptr) {
            Neighbourhood::spread(made_.spread_heat.emplace_back(std::move(amounts)));
        }
    }

    /// Returns the people's values with a row for each sensor.
    [[nodiscard]] std::vector<float> at_sensors(const auto& of_person) const {
        std::vector<float> values(findings_.sensors.size(), no_value);
        tbb::parallel_for(std::size_t{0}, people_.size(),
                          [&](std::size_t person) { values[findings_.people[person]] = of_person(person); });
        return values;
    }

    void balance() {
        const std::vector<LocalAir> at_patches = air_at(patches_.all, off_surface_m);
        at_people_ = air_at(people_, 0);
        findings_.wind_ratios =
            at_sensors([&](std::size_t person) { return std::fmax(at_people_[person].wind_ratio, 0.F); });
        findings_.sunlight_kwh_m2.resize(findings_.sensors.size());
        balance_energy({context_, casters_, findings_.materials, patches_, people_, at_patches, at_people_},
                       spells_, [&](const HourMeans& means) {
                           take_heat(with_crowns(means.sensible_w_m2,
                                                 findings_.hours.at(findings_.sensible_w_m2.size())));
                           std::vector<float>& surface_c =
                               findings_.of(Temperature::surface).emplace_back(findings_.sensors.size());
                           for (std::size_t i = 0; i < surface_c.size(); ++i) {
                               surface_c[i] = means.surface_c[patches_.of_sensor[i]];
                               findings_.sunlight_kwh_m2[i] +=
                                   means.sunlight_w_m2[patches_.of_sensor[i]] / (1000 * findings_.days());
                           }
                           findings_.of(Temperature::radiant).push_back(at_sensors([&](std::size_t person) {
                               return means.tmrt_c[person];
                           }));
                       });
    }

    [[nodiscard]] float island_air_c(std::size_t hour, std::size_t person) const {
        const WeatherStep& weather = findings_.hours[hour].weather;
        return weather.air_c + weather.island_k * at_people_[person].island;
    }

    /// Returns the fraction of each neighbourhood whose heat is known. A change that holds everywhere goes on
    /// beyond the patches, while any other is taken to end with them.
    [[nodiscard]] Grid<float> known_fractions() const {
        Grid<float> known = made_.neighbourhood->blank();
        const auto cell_m2 = static_cast<float>(known.cell_m * known.cell_m);
        for_each_cell(known, [&](glm::ivec2 cell) {
            known[cell] =
                !materials_.swaps_everywhere() || patches_.covers(known.centre_of(cell)) ? cell_m2 : 0;
        });
        Neighbourhood::spread(known);
        return known;
    }

    void estimate_air() {
        const Grid<float> known = known_fractions();
        for (std::size_t hour = 0; hour < findings_.hours.size(); ++hour) {
            findings_.of(Temperature::air).push_back(at_sensors([&](std::size_t person) {
                const glm::dvec2 place = people_[person].place;
                const double more_w_m2 =
                    existing_ == nullptr
                        ? 0
                        : (made_.spread_heat[hour].at(place) - existing_->spread_heat[hour].at(place)) /
                              std::max(known.at(place), 0.05);
                return island_air_c(hour, person) + static_cast<float>(more_w_m2) / air_coupling_w_m2_k;
            }));
        }
    }

    /// The flow gives the differences from place to place, and the heat island gives their mean over the
    /// existing site's ground. That mean is taken over patches, since the people may be only a few points.
    void carry_heat() {
        std::vector<glm::vec3> places(people_.size());
        std::ranges::transform(people_, places.begin(), &Sensor::place);
        const auto height_m = static_cast<float>(context_.settings.heat.height_m);
        const Footprint& area = made_.job.value().area;
        double factor = 0;
        for (const Sensor& patch : patches_.all) {
            if (existing_ == nullptr && patch.building == no_building && contains(area, patch.place)) {
                places.push_back(patch.place + glm::vec3(0, 0, height_m - standoff_m));
                factor += made_.neighbourhood->island_factor(patch.place);
            }
        }
        const bool has_own_background = existing_ == nullptr || materials_.swaps_everywhere();
        CarriedHeat carried = made_.flow->carry(
            heat_, findings_.hours, [&](glm::dvec2 place) { return patches_.covers(place); },
            has_own_background ? findings_.sensible_w_m2 : existing_->findings.sensible_w_m2, places,
            context_.observer);
        const auto count = static_cast<double>(std::max<std::size_t>(places.size() - people_.size(), 1));
        for (std::size_t hour = 0; hour < findings_.hours.size(); ++hour) {
            const std::vector<float>& excess_k = carried.excess_k[hour];
            const WeatherStep& weather = findings_.hours[hour].weather;
            const double sum_k = std::accumulate(excess_k.begin() + std::ssize(people_), excess_k.end(), 0.0);
            made_.inflow_c.push_back(
                existing_ != nullptr
                    ? existing_->inflow_c[hour]
                    : weather.air_c + static_cast<float>((weather.island_k * factor - sum_k) / count));
            findings_.of(Temperature::air).push_back(at_sensors([&](std::size_t person) {
                return made_.inflow_c.back() + excess_k[person];
            }));
        }
        findings_.given_w = std::move(carried.given_w);
        findings_.carried_out_w = std::move(carried.carried_out_w);
        findings_.to_ten_metres =
            static_cast<float>(std::log(10 / utci_roughness_m) / std::log(height_m / utci_roughness_m));
        if (carried.unsettled_hours > 0) {
            context_.observer.warning(
                fmt::format("the air's temperature did not settle in {}, and is uncertain there.",
                            counted(carried.unsettled_hours, "hour")));
        }
    }

    void feel() {
        std::size_t calm = 0;
        std::size_t beyond = 0;
        for (std::size_t hour = 0; hour < findings_.hours.size(); ++hour) {
            const WeatherStep& weather = findings_.hours[hour].weather;
            const Utci utci(weather.vapour_hpa / 10);
            const auto inputs_at = [&](std::size_t person) {
                const std::uint32_t i = findings_.people[person];
                return glm::vec3(findings_.of(Temperature::air)[hour][i],
                                 findings_.of(Temperature::radiant)[hour][i],
                                 findings_.wind_for_utci(hour, i));
            };
            findings_.of(Temperature::felt).push_back(at_sensors([&](std::size_t person) {
                const glm::vec3 inputs = inputs_at(person);
                return static_cast<float>(utci(inputs.x, inputs.y, inputs.z));
            }));
            for (std::size_t person = 0; person < people_.size(); ++person) {
                const glm::vec3 inputs = inputs_at(person);
                calm += inputs.z < Utci::least_wind_m_s || inputs.z > Utci::most_wind_m_s ? 1 : 0;
                beyond += std::abs(inputs.x) > Utci::most_air_c ||
                                  inputs.y - inputs.x > Utci::most_radiant_excess_k ||
                                  weather.vapour_hpa / 10 > Utci::most_vapour_kpa
                              ? 1
                              : 0;
            }
        }
        const auto share_of = [&](std::size_t count) {
            return std::max(100.0 * static_cast<double>(count) /
                                static_cast<double>(people_.size() * findings_.hours.size()),
                            1.0);
        };
        if (calm > 0) {
            result_.report.add_caveat(
                fmt::format("The UTCI holds for winds from 0.5 to 17 m/s, so the wind was clamped to that "
                            "for {:.0f}% of the values.",
                            share_of(calm)));
        }
        if (beyond > 0) {
            result_.report.add_caveat(
                fmt::format("For {:.0f}% of the values, the air, its humidity or the radiation is beyond the "
                            "range of the UTCI, and was clamped to it.",
                            share_of(beyond)));
        }
    }

    void choose_hours() {
        std::vector<float> felt_c;
        const std::string& window = context_.settings.study.window;
        const glm::dvec2 minutes = parse_window(window.empty() ? "09:00-18:00" : window, "study.window");
        for (std::size_t hour = 0; hour < findings_.hours.size(); ++hour) {
            felt_c.push_back(findings_.mean(Temperature::felt, hour, findings_.people));
            if (const double middle = 60 * findings_.hours[hour].of_day + 30;
                middle >= minutes.x && middle <= minutes.y) {
                findings_.daytime.push_back(hour);
            }
        }
        if (findings_.daytime.empty()) {
            refuse("--window is {}, but a heat study goes by whole hours, and that holds the middle of none.",
                   in_quotes(window));
        }
        findings_.daytime_text =
            fmt::format("{:02}:00–{:02}:00", findings_.hours[findings_.daytime.front()].of_day,
                        findings_.hours[findings_.daytime.back()].of_day + 1);
        findings_.main_hour = existing_ != nullptr ? existing_->findings.main_hour
                                                   : std::ranges::max_element(felt_c) - felt_c.begin();
        findings_.has_island = spells_.front().has_island;
        findings_.bearable_c = static_cast<float>(context_.settings.heat.bearable_c);
    }

    void describe() const {
        glm::dvec2 form(0);
        for (const Sensor& person : people_) {
            form += glm::dvec2(made_.neighbourhood->sky_view(person.place),
                               made_.neighbourhood->green_share(person.place)) /
                    static_cast<double>(people_.size());
        }
        Assignments& parameters = result_.report.parameters;
        parameters.push_back({"Patches", fmt::format("{}, {:g} m wide, to at least 50 m beyond the sensors",
                                                     grouped(patches_.all.size()), patches_.cell_m())});
        parameters.push_back(
            {"Form of the town", fmt::format("a sky view factor of {:.2f}, and {:.0f}% vegetation or water",
                                             form.x, 100 * form.y)});
        parameters.push_back(
            {"Rooms", fmt::format("at {:.1f} °C on the first day, behind insulation of {:g} m²K/W",
                                  indoor_c(spells_.front().days.front()), insulation_resistance)});
    }

    const StudyContext& context_;
    const TraceScene& casters_;
    std::span<const HeatSpell> spells_;
    const SimulatedHeat* existing_;
    StudyResult& result_;
    SimulatedHeat made_;
    HeatFindings& findings_;
    SiteMaterials materials_;
    SurfacePatches patches_;
    Sensors people_;
    std::vector<LocalAir> at_people_;
    GivenHeat heat_;
    std::vector<bool> is_deciduous_;  ///< For each crown among the sources.
};

}  // namespace

SimulatedHeat simulate_heat(const StudyContext& context, const TraceScene& casters,
                            std::span<const HeatSpell> spells, const SimulatedHeat* existing,
                            StudyResult& result) {
    const std::size_t days = hours_of(spells).size() / 24;
    if (24.0 * static_cast<double>(days * result.sensors.size()) > most_sensor_hours) {
        refuse(
            "{} sensors over {} make too many values: the limit is {:.0f} million sensors times hours. Use a "
            "wider --grid, a smaller --area or fewer days.",
            grouped(result.sensors.size()), counted(days, "day"), most_sensor_hours / 1e6);
    }
    context.observer.progress("Placing patches", -1);
    return HeatSimulation(context, casters, spells, existing, result).run();
}

}  // namespace sunfield
