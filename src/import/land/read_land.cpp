#include "import/land/read_land.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/kept_work.h"
#include "core/text.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/height_text.h"
#include "import/formats.h"
#include "import/land/class_raster.h"
#include "import/vector/osm_tags.h"
#include "import/vector/read_features.h"
#include "settings/table.h"
#include "site/attribute_query.h"

namespace sunfield {

namespace {

void take_height_flags(Input& input, const ImportSettings& settings) {
    input.height_field = settings.height_field.empty() ? input.height_field : settings.height_field;
    if (settings.height_unit != HeightUnit::automatic) {
        input.height_unit = name_of(settings.height_unit);
    }
}

void require_height_field(const LandLayer& layer) {
    const std::string& field = layer.input.height_field;
    const std::vector<std::string>& names = layer.attributes.names();
    if (layer.subject == Subject::trees && !field.empty() && !names.empty() && !has_field(names, field)) {
        refuse("{}: no tree has a value in a field {}. Did you mean {}?", layer.set.file, in_quotes(field),
               in_quotes(nearest_word(field, names)));
    }
}

}  // namespace

void check_cover_keys(const Input& input) {
    const std::string file = input.path.string();
    if (!input.kind.empty() && !use_from_word(input.kind, false)) {
        refuse("{}: {} is no kind of cover. Use water, sea, road, paving, lawn, meadow, wood or sand.", file,
               in_quotes(input.kind));
    }
    if (!input.width.empty() &&
        parse_height(input.width, HeightUnit::metres, 0).value_or(Height{}).metres <= 0) {
        refuse("{}: the width {} must be a length above 0 and up to {} m, such as 3.5.", file,
               in_quotes(input.width), max_height_m);
    }
}

void divert_land(SortedInputs& inputs, std::vector<FeatureSet>& sets) {
    for (auto i = std::ssize(sets) - 1; i >= 0; --i) {
        if (!(inputs.buildings[i].kind + inputs.buildings[i].width).empty()) {
            sets[i].warn("kind and width were ignored. If this is land cover, give it role = \"cover\".");
        }
        if (!sets[i].is_osm && !sets[i].is_points) {
            continue;
        }
        // The input goes first, so that the user's own layers paint over it.
        std::vector<Input>& list = sets[i].is_osm ? inputs.cover : inputs.trees;
        list.insert(list.begin(), inputs.buildings[i]);
        if (sets[i].features.empty()) {
            sets.erase(sets.begin() + i);
            inputs.buildings.erase(inputs.buildings.begin() + i);
        }
    }
}

std::vector<LandLayer> read_land(const SortedInputs& inputs, const Site& site, const Settings& settings,
                                 Observer& observer, KeptWork* kept) {
    std::vector<LandLayer> layers;
    layers.reserve(inputs.cover.size());
    for (const Input& input : inputs.cover) {
        layers.push_back({input, Subject::cover});
    }
    for (const Input& input : inputs.trees) {
        layers.push_back({input, Subject::trees});
    }
    const bool is_alone = layers.size() == 1 && inputs.buildings.empty() && inputs.terrain.empty();
    const ImportDefaults defaults{settings.import.crs, inputs.buildings.empty() ? settings.import.layer : ""};
    for (LandLayer& layer : layers) {
        Input& input = layer.input;
        input.crs = is_alone && !defaults.crs.empty() ? defaults.crs : input.crs;
        input.layer = is_alone && !defaults.layer.empty() ? defaults.layer : input.layer;
        if (inputs.buildings.empty() && layer.subject == Subject::trees) {
            take_height_flags(input, settings.import);
        }
        const Format* format = layer.subject == Subject::cover ? format_of(input) : nullptr;
        layer.is_raster = format != nullptr && format->role == "terrain";
        if (layer.is_raster) {
            input = patches_of_classes(input, site, settings);
        }
        const std::string step = fmt::format("land {}", &layer - layers.data());
        const auto key_of = [&] {
            return KeptWork::Key{Fingerprint().add(layer.subject, defaults.layer), {input}};
        };
        std::tie(layer.set, layer.attributes) = KeptWork::get(kept, step, key_of, [&] {
            std::pair<FeatureSet, AttributeTable> read;
            read.first =
                read_footprints(input, defaults, settings.site.around, read.second, observer, layer.subject);
            return read;
        });
        input.features = layer.is_raster ? nullptr : input.features;
        require_height_field(layer);
    }
    return layers;
}

std::optional<LatLon> centre_of_land(std::span<const LandLayer> layers) {
    for (const LandLayer& layer : layers) {
        if (layer.set.features.empty()) {
            continue;
        }
        // Positions are measured from a typical feature, so that neither an outlier nor the antimeridian
        // matters.
        std::vector<glm::dvec2> places(layer.set.features.size());
        std::ranges::transform(layer.set.features, places.begin(), first_point);
        const auto typical = places.begin() + std::ssize(places) / 2;
        std::ranges::nth_element(places, typical, {}, [](glm::dvec2 place) { return place.y; });
        Box2 box;
        for (const Feature& feature : layer.set.features) {
            for_each_point(feature.building.footprint, [&](glm::dvec2 point) {
                const glm::dvec2 offset(std::remainder(point.x - typical->x, 360), point.y - typical->y);
                if (glm::length(offset) < 2) {
                    box.add(*typical + offset);
                }
            });
        }
        const Box2 stated = box.overlap(layer.set.stated_bounds);
        const glm::dvec2 centre = (stated.empty() ? box : stated).centre();
        return LatLon{std::round(centre.y * 1e7) / 1e7,
                      std::round(std::remainder(centre.x, 360) * 1e7) / 1e7};
    }
    return std::nullopt;
}

}  // namespace sunfield
