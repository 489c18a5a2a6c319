#include "import/buildings/address_points.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "geo/box_tree.h"
#include "geo/projection.h"
#include "site/building_names.h"

namespace sunfield {

void take_address_points(std::span<const LandLayer> layers, Site& site) {
    // An entrance is often a corner of the outline itself, so a point this near counts as inside.
    constexpr double doorstep_m = 0.5;
    std::vector<std::string> texts;
    Footprint places{{{}}};
    for (const LandLayer& layer : layers) {
        for (const Feature& feature : layer.set.features) {
            const auto tag = [&](std::string_view name) {
                return trim(layer.attributes.find(feature.building.row, name));
            };
            if (feature.shape == FeatureShape::point && !tag("addr:street").empty() &&
                !tag("addr:housenumber").empty()) {
                texts.push_back(fmt::format("{} {}", tag("addr:street"), tag("addr:housenumber")));
                places[0][0].push_back(first_point(feature));
            }
        }
    }
    if (texts.empty()) {
        return;
    }
    Projection(site.origin).to_metres(places);
    std::vector<BoxTree::Item> items;
    for (const glm::dvec2 place : places[0][0]) {
        items.push_back({Box2{place, place}.grown(doorstep_m), items.size()});
    }
    const BoxTree tree(std::move(items));
    const std::vector<std::size_t> mains = main_features(site);
    std::map<std::size_t, std::map<std::string_view, int>> votes;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        const Building& building = site.buildings[i];
        tree.any_in(building.phase == Phase::proposed ? Box2() : bounds(building.footprint),
                    [&](const BoxTree::Item& item) {
                        if (std::ranges::any_of(ring_around(item.box), [&](glm::dvec2 corner) {
                                return contains(building.footprint, corner);
                            })) {
                            ++votes[mains[i]][texts[item.id]];
                        }
                        return false;
                    });
    }
    for (const auto& [building, counts] : votes) {
        site.study_inputs.addresses[building] =
            std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; })->first;
    }
}

}  // namespace sunfield
