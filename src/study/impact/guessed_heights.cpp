#include "study/impact/guessed_heights.h"

#include <algorithm>

#include "site/building_names.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

bool is_guessed(const Building& building) {
    return building.height_is_guess && building.phase != Phase::proposed && !building.footprint.empty();
}

/// Returns the scene with the guessed buildings stretched up from their feet. It has only what is traced.
Scene with_guesses_scaled(const LoadedScene& loaded, double factor) {
    const Scene& scene = loaded.scene;
    Scene scaled{.origin = scene.origin,
                 .bounds = scene.bounds,
                 .tiles = scene.tiles,
                 .replaced_tiles = scene.replaced_tiles,
                 .buildings = {},
                 .streets = {},
                 .land = {},
                 .groves = scene.groves,
                 .standing = scene.standing,
                 .ribbons = scene.ribbons};
    scaled.land.terrain = scene.land.terrain;
    for (std::vector<Tile>* tiles : {&scaled.tiles, &scaled.replaced_tiles}) {
        for (Tile& tile : *tiles) {
            for (BuildingVertex& vertex : tile.vertices) {
                if (const Building& building = loaded.site.buildings[vertex.index_tint & 0xFFFFFFU];
                    is_guessed(building)) {
                    const GroundContact contact = building.contact(0);
                    const double above_m =
                        tile.origin.z + vertex.position.z - (contact.ground_m - contact.drop_m);
                    vertex.position.z += static_cast<float>((factor - 1) * std::max(above_m, 0.0));
                    tile.bounds.add(tile.origin + glm::dvec3(vertex.position));
                }
            }
        }
    }
    return scaled;
}

/// Returns the indices of the sensors on which a verdict rests.
std::vector<std::uint32_t> judged_sensors(const ImpactFindings& findings, const Sensors& sensors) {
    const Surface judged = findings.rule.applies_to == Receptor::spaces ? Surface::ground : Surface::facade;
    std::vector<std::pair<Box2, const Footprint*>> spaces;
    spaces.reserve(findings.context.loaded.site.study_inputs.spaces.size());
    for (const OpenSpace& space : findings.context.loaded.site.study_inputs.spaces) {
        spaces.emplace_back(bounds(space.area), &space.area);
    }
    std::vector<std::uint32_t> found;
    for (std::uint32_t i = 0; i < sensors.size(); ++i) {
        const auto holds = [&](const auto& space) {
            return space.first.distance(sensors[i].place) == 0 && contains(*space.second, sensors[i].place);
        };
        if (sensors[i].surface == Surface::point ||
            (sensors[i].surface == judged &&
             (judged == Surface::facade || spaces.empty() || std::ranges::any_of(spaces, holds)))) {
            found.push_back(i);
        }
    }
    return found;
}

/// Returns `all`, with the values of the sensors in `indices` taken from `some`.
ByScenario<Values> overlaid(ByScenario<Values> all, const ByScenario<Values>& some,
                            std::span<const std::uint32_t> indices) {
    for (const Scenario scenario : both_scenarios) {
        for (std::size_t i = 0; i < some.of(scenario).size(); ++i) {
            all.of(scenario)[indices[i]] = some.of(scenario)[i];
        }
    }
    return all;
}

}  // namespace

std::vector<HeightTrial> try_other_heights(const ImpactFindings& findings, const SensorTracer& tracer,
                                           const Comparer& compare) {
    const StudyContext& context = findings.context;
    if (!findings.rule.needs || std::ranges::none_of(context.loaded.site.buildings, is_guessed)) {
        return {};
    }
    const std::vector<std::uint32_t> judged = judged_sensors(findings, tracer.sensors());
    const TraceScene& usual = tracer.casters();
    std::vector<HeightTrial> trials;
    for (const double factor :
         {context.settings.study.guess_range.from, context.settings.study.guess_range.to}) {
        if (factor == 1) {
            continue;
        }
        const Scene scene = with_guesses_scaled(context.loaded, factor);
        const TraceScene casters(scene, usual.focus(), usual.spacing_m(), !usual.crowns().empty());
        // A window that a taller neighbour would wall up keeps its values, and so its verdict.
        std::vector<std::uint32_t> indices;
        Sensors some;
        for (const std::uint32_t i : judged) {
            if (const Sensor& sensor = tracer.sensors()[i];
                sensor.surface == Surface::ground || !casters.lasting().holder_of(sensor.place)) {
                indices.push_back(i);
                some.push_back(sensor);
            }
        }
        const std::vector<Comparison> found = compare(tracer.in_variant(casters, some, trials.size() + 1));
        HeightTrial& trial = trials.emplace_back(HeightTrial{factor, {}});
        for (std::size_t day = 0; day < found.size(); ++day) {
            const Comparison& base = findings.comparisons->at(day);
            trial.comparisons.push_back({base.date,
                                         overlaid(base.values, found[day].values, indices),
                                         overlaid(base.winter, found[day].winter, indices),
                                         {},
                                         base.open_wall_hours});
        }
    }
    return trials;
}

std::vector<std::pair<std::string, double>> guesses_near(const StudyContext& context,
                                                         std::span<const Box2> places) {
    const Site& site = context.loaded.site;
    const std::vector<std::size_t> mains = main_features(site);
    std::map<std::size_t, double> distances;
    std::map<std::size_t, double> heights;
    for (std::size_t i = 0; i < site.buildings.size() && !places.empty(); ++i) {
        if (!is_guessed(site.buildings[i])) {
            continue;
        }
        const Box2 own = bounds(site.buildings[i].footprint);
        for (const Box2& place : places) {
            const double apart_m =
                glm::length(glm::max(glm::max(own.min - place.max, place.min - own.max), 0.0));
            // At three times its greatest plausible height, a building hides the sky up to 18 degrees.
            if (apart_m <= 3 * context.settings.study.guess_range.to * site.buildings[i].top_m) {
                double& nearest_m = distances.try_emplace(mains[i], apart_m).first->second;
                nearest_m = std::min(nearest_m, apart_m);
                heights[mains[i]] = std::max(heights[mains[i]], site.buildings[i].top_m);
            }
        }
    }
    const Subjects subjects(context);
    std::vector<std::pair<std::size_t, double>> nearest(distances.begin(), distances.end());
    std::ranges::stable_sort(nearest, {}, &std::pair<std::size_t, double>::second);
    std::vector<std::pair<std::string, double>> guesses(nearest.size());
    std::ranges::transform(nearest, guesses.begin(), [&](const auto& one) {
        return std::pair(subjects.building(one.first).name, heights[one.first]);
    });
    return guesses;
}

}  // namespace sunfield
