#include "material/ground_layers.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"

namespace sunfield {
namespace {

/// Returns the elevation of the spring snow line: about 4,700 m at the equator, 2,400 m in the Pyrenees and
/// 900 m in Norway. A range that stays a little short of it still gets snow on its summits.
double snow_line_m(const Scene& scene, const Settings& settings) {
    const double by_latitude = 4700 * std::pow(std::cos(glm::radians(scene.origin.lat)), 2.2) + 100;
    const double low = unexaggerated(scene.land.extent.min.z, settings);
    const double high = unexaggerated(scene.land.extent.max.z, settings);
    // High plains are not white, however high they lie.
    const double above_valleys = low + std::max(0.6 * (high - low), 600.0);
    const double sea_m = settings.water.sea_level_m;
    return sea_m + settings.terrain.exaggeration * (std::max(by_latitude, above_valleys) - sea_m);
}

GroundLayer resolved(std::size_t slot, const Scene& scene, const Settings& settings) {
    const LayerSettings& chosen = settings.layers.at(slot);
    const double snow_m = snow_line_m(scene, settings);
    const double band_m = 0.07 * snow_m;
    // Coarse data rounds cliffs off, so rock starts at gentler slopes in it.
    const double coarseness = glm::smoothstep(3.0, 80.0, scene.land.terrain.data_cell_m);
    const double cliff_deg =
        glm::degrees(std::atan(settings.terrain.exaggeration * glm::mix(0.9, 0.68, coarseness)));
    const Box3& extent = scene.land.extent;

    Interval height{glm::mix(extent.min.z, extent.max.z, 0.5), glm::mix(extent.min.z, extent.max.z, 0.7)};
    Interval slope{cliff_deg - 5, cliff_deg + 5};
    switch (static_cast<LayerSlot>(slot)) {
        case LayerSlot::soil:
            slope = {cliff_deg - 9, cliff_deg + 8};
            break;
        case LayerSlot::rock:
            height = {snow_m - 2.2 * band_m, snow_m - 0.2 * band_m};
            break;
        case LayerSlot::snow:
            height = {snow_m - 0.25 * band_m, snow_m + 0.25 * band_m};
            slope = {cliff_deg + 3, cliff_deg - 4};
            break;
        default:
            break;
    }
    return {slot, chosen, chosen.height_m.value_or(height), chosen.slope_deg.value_or(slope)};
}

bool can_show(const GroundLayer& layer, const Scene& scene) {
    const LayerSettings& settings = layer.settings;
    const Landscape& land = scene.land;
    const bool by_rule = settings.rule != LayerRule::none &&
                         (land.terrain.has_relief || settings.height_m || settings.slope_deg);
    const bool as_bed = settings.cover == LayerCover::sand && land.has_water;
    return by_rule || as_bed || settings.mask != MaskChannel::none ||
           (settings.cover != LayerCover::none && land.has_cover());
}

}  // namespace

std::vector<GroundLayer> ground_layers(const Scene& scene, const Settings& settings) {
    if (settings.blend.only > 0) {
        return {resolved(settings.blend.only - 1, scene, settings)};
    }
    std::vector<GroundLayer> layers;
    for (std::size_t slot = 0; slot < settings.layers.size(); ++slot) {
        const GroundLayer layer = resolved(slot, scene, settings);
        if (!layer.settings.enabled) {
            continue;
        }
        if (layer.settings.mask != MaskChannel::none && scene.land.images.mask.values.empty()) {
            refuse("layers.{}.mask names a channel, but there is no mask. Name an image with blend.mask.",
                   layer_names.at(slot));
        }
        if (layers.empty() || can_show(layer, scene)) {
            layers.push_back(layer);
        }
    }
    if (layers.empty()) {
        refuse("every layer of the ground is turned off. Set layers.grass.enabled, or another, to true.");
    }
    return layers;
}

std::vector<std::string> layer_bands(const Scene& scene, const Settings& settings) {
    if (!scene.land.exists()) {
        return {"land", "street"};
    }
    std::vector<std::string> names;
    for (std::size_t slot = 0; slot < settings.layers.size(); ++slot) {
        if (settings.layers.at(slot).enabled) {
            names.emplace_back(layer_names.at(slot));
        }
    }
    names.emplace_back("water");
    return names;
}

double tree_line_m(const Scene& scene, const Settings& settings) {
    return 0.76 * snow_line_m(scene, settings);
}

}  // namespace sunfield
