#include "study/heat/heat_study.h"

#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "study/heat/heat_outputs.h"
#include "study/heat/heat_simulation.h"
#include "study/heat/patches.h"
#include "study/setup.h"
#include "study/shared_work.h"

namespace sunfield {
namespace {

using Existing = std::shared_ptr<const SimulatedHeat>;

SensorPlan plan_for(const StudyContext& context) {
    SensorPlan plan = usual_plan(context);
    plan.options = {.facades = true, .height_m = context.settings.heat.height_m, .under_cover = true};
    plan.budget = heat_budget;
    return plan;
}

void describe_materials(const HeatFindings& findings, ReportText& report) {
    std::set<std::pair<MaterialId, Element>> used;
    std::ranges::for_each(findings.makeups,
                          [&](const Makeup& makeup) { used.emplace(makeup.material, makeup.element); });
    std::map<MaterialId, std::set<double>> thicknesses_m;
    for (const auto& [id, element] : used) {
        thicknesses_m[id].insert(element == Element::ground ? findings.materials[id].depth_m
                                                            : findings.materials[id].thickness_m);
    }
    for (const auto& [id, all_m] : thicknesses_m) {
        const ThermalMaterial& one = findings.materials[id];
        report.parameters.push_back(
            {one.name,
             fmt::format("albedo {:g}, emissivity {:g}, {:g} MJ/m³K, {:g} W/mK, {:g}{} m thick, {}",
                         one.albedo, one.emissivity, one.heat_capacity_mj, one.conductivity, *all_m.begin(),
                         all_m.size() > 1 ? fmt::format(" or {:g}", *all_m.rbegin()) : "",
                         one.resistance_s_m ? fmt::format("evaporating against {:g} s/m", *one.resistance_s_m)
                                            : "dry")});
    }
}

void describe_method(const StudyContext& context, bool has_flow, ReportText& report) {
    const Settings& settings = context.settings;
    report.thresholds = {
        "Heat stress goes by the Universal Thermal Climate Index (UTCI): moderate from 26 °C, strong from "
        "32, very strong from 38 and extreme from 46. "
        "Surface, air and felt temperature are three different things: only the air's makes a heat island, "
        "and a cooler surface can make a person hotter."};
    report.method.emplace_back(
        "Each patch of ground, wall and roof balances the sunlight and the long-wave radiation that it "
        "absorbs against what it radiates, gives to the air, evaporates and conducts into seven "
        "layers below, every 15 minutes. Patches reflect diffusely and exchange radiation with all that they "
        "see. Beyond them, surfaces have the mean of those that face the same way. "
        "The coefficient of convection is 5.7 + 3.8 times the local wind, in W/m²K. Leaves are as warm as "
        "the air, water is one mixed layer that starts at the air's mean, "
        "and no light passes through glass or fabric. Traffic, air conditioners and rain are left out.");
    report.method.emplace_back(
        "The mean radiant temperature is that of a standing person, who takes 0.06 of the radiation from "
        "above and from below and 0.22 from each of four sides, and absorbs 0.70 of the "
        "sunlight and 0.97 of the long-wave radiation. The UTCI is the polynomial of Bröde and others "
        "(2012), from each hour's means, with the station's vapour pressure.");
    report.method.push_back(fmt::format(
        "The heat island is the formula of Theeuwes and others (2017), which was fitted to north-west "
        "European cities and ignores materials. It takes the sky view and the green share "
        "within about 200 m, and ground beyond the data is taken to be like that within. All of it applies "
        "at night, and 15% at noon. A crown gives the air {:g}% of the sunlight that it stops. {}",
        100 * leaf_heat_share,
        has_flow ? "The solved wind carries each hour's heat downwind, with the mixing of free convection "
                   "added. That gives the differences of the air from place to place and from option "
                   "to option, and the formula gives the existing site's mean. Those differences do not act "
                   "back on the surfaces, and heat drives no flow."
                 : fmt::format("An option changes the air by 1 K for each {:g} W/m² that it changes the heat "
                               "which its neighbourhood gives the air.",
                               air_coupling_w_m2_k)));
    if (!has_flow) {
        report.add_caveat(
            "No airflow was computed, so the wind is the same everywhere, and the air's temperature is a "
            "quick estimate.");
        report.parameters.push_back(
            {"Wind", fmt::format("{:g}% of the station's over every surface, and all of it for the UTCI",
                                 100 * settings.heat.wind_share)});
    }
    report.parameters.push_back({"Unmapped ground", settings.heat.ground});
    for (const auto& [key, swaps] : {std::pair("Swapped on the site", settings.heat.swap),
                                     {"Swapped by the option", settings.proposal.swap}}) {
        if (!swaps.empty()) {
            report.parameters.push_back({key, swaps});
        }
    }
    const BuildingSummary& buildings = context.loaded.summary.buildings;
    if (buildings.guessed_heights > 0) {
        report.add_caveat(fmt::format("The heights of {} of {} are guesses.",
                                      grouped(buildings.guessed_heights),
                                      counted(buildings.count, "building")));
    }
}

void warn_of_idle_option(const StudyContext& context, const SimulatedHeat& existing,
                         const HeatComparison& comparison) {
    const LoadedScene& loaded = context.loaded;
    const bool has_new_materials = !comparison.recovered().empty();
    if (!has_new_materials &&
        (!context.settings.proposal.swap.empty() ||
         (!loaded.has_proposal() && loaded.site.trees.size() == existing.loaded->site.trees.size()))) {
        context.observer.warning(
            "the option changes no material at any sensor, so any effect comes from further off. Check that "
            "what it changes lies in the studied area, and see the table of materials.");
    }
}

StudyResult study_with_own_trees(const StudyContext& context) {
    StudyResult result;
    result.report.title = "Heat";
    result.is_of_streets = true;
    const std::vector<HeatSpell> spells = plan_spells(context, result.report);
    // The existing site is the first of the runs, and is kept for the others.
    const Existing* kept =
        context.shared != nullptr ? std::any_cast<Existing>(&context.shared->of_existing_site) : nullptr;
    const SimulatedHeat* existing = kept != nullptr ? kept->get() : nullptr;
    std::shared_ptr<SimulatedHeat> simulated;
    measure_sensors(context, plan_for(context), result, [&](const SensorTracer& tracer) {
        simulated = std::make_shared<SimulatedHeat>(
            simulate_heat(context, tracer.casters(), spells, existing, result));
    });
    context.observer.progress("Summing up", -1);
    HeatFindings& findings = simulated->findings;
    const std::unique_ptr<HeatComparison> comparison =
        existing != nullptr ? std::make_unique<HeatComparison>(existing->findings, findings) : nullptr;
    describe_method(context, simulated->flow != nullptr, result.report);
    describe_materials(findings, result.report);
    add_summary_columns(findings, comparison.get(), result);
    add_heat_tables(context, findings, comparison.get(), result);
    add_heat_headlines(context, findings, comparison.get(), result);
    add_heat_drawings(findings, comparison.get(), result);
    const bool is_kept = context.shared != nullptr && existing == nullptr;
    if (result.is_of_points) {
        result.shown = "max_utci_c";
        result.main_hour = findings.hours[findings.main_hour].start;
    } else {
        add_hourly_columns(findings, is_kept ? findings.values : std::exchange(findings.values, {}), result);
    }
    if (comparison) {
        warn_of_idle_option(context, *existing, *comparison);
        result.further_views.insert(result.further_views.begin(), result.is_of_points ? 0 : 1,
                                    "utci_change_k");
    }
    if (is_kept) {
        context.shared->of_existing_site = Existing(simulated);
    }
    return result;
}

}  // namespace

StudyResult study_heat(const StudyContext& context) {
    Settings settings = context.settings;
    settings.study.leaf_transmittance = settings.heat.leaf_transmittance;
    return study_with_own_trees({context.loaded,
                                 settings,
                                 context.observer,
                                 {},
                                 context.shared,
                                 context.is_one_of_several,
                                 false,
                                 context.purpose});
}

void check_heat(const StudyRequest& request) {
    const Settings& settings = request.settings;
    const ThermalMaterials materials(settings.heat.materials.path);
    static_cast<void>(materials.named(settings.heat.ground, Element::ground, "--ground is"));
    static_cast<void>(swaps_in(settings, materials));
    if (directions_in(settings.airflow.from).size() > 1) {
        refuse("a heat study solves one wind, so --from takes one direction.");
    }
}

}  // namespace sunfield
