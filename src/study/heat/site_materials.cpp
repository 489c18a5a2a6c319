#include "study/heat/site_materials.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

/// A roof is flat up to a slope of 10 degrees.
constexpr float least_flat_normal_z = 0.985F;

MaterialSwap swap_in(std::string_view item, const char* setting, const ThermalMaterials& materials) {
    const std::vector<std::string_view> sides = split(item, "=");
    if (sides.size() != 2) {
        refuse("{} has {}, but must list OLD=NEW, such as asphalt=watered-grass,roofs=white-roofing.",
               setting, in_quotes(item));
    }
    const std::string what = fmt::format("{} has", setting);
    const std::string old = lower(sides.front());
    MaterialSwap swap{.from = std::nullopt, .is_of_flat_roofs = old == "flat-roofs"};
    const auto* element = std::ranges::find(element_names, swap.is_of_flat_roofs ? "roofs" : old);
    if (element == element_names.end()) {
        swap.from = materials.named(old, Element::ground, what);
    } else {
        swap.element = static_cast<Element>(element - element_names.begin());
    }
    swap.to = materials.named(sides.back(), swap.element, what);
    return swap;
}

bool is_pale(const std::optional<Srgb>& color) {
    return color && luminance(color->linear()) > 0.6F;
}

/// The buildings come last among the shapes, and would hide the cover that runs under their arches and eaves.
std::span<const CoverShape> without_buildings(const std::vector<CoverShape>& shapes) {
    const auto last = std::find_if(shapes.rbegin(), shapes.rend(),
                                   [](const CoverShape& one) { return one.kind != CoverKind::building; });
    return {shapes.begin(), last.base()};
}

}  // namespace

std::vector<MaterialSwap> swaps_in(const Settings& settings, const ThermalMaterials& materials) {
    std::vector<MaterialSwap> swaps;
    for (const bool is_of_option : {false, true}) {
        for (const std::string_view item :
             split(is_of_option ? settings.proposal.swap : settings.heat.swap, ",;")) {
            if (!item.empty()) {
                swaps.push_back(swap_in(item, is_of_option ? "the option's swap" : "heat.swap", materials));
                swaps.back().is_of_option = is_of_option;
            }
        }
    }
    return swaps;
}

SiteMaterials::SiteMaterials(const StudyContext& context, const ThermalMaterials& materials)
    : site_(context.loaded.site),
      materials_(materials),
      cover_(without_buildings(site_.cover.shapes)),
      swaps_(swaps_in(context.settings, materials)),
      unmapped_{materials.named(context.settings.heat.ground, Element::ground, "--ground is"),
                Element::ground, true},
      water_{.material = materials.named("water", Element::ground, "water is"), .is_water = true} {
    for (const std::string& word : site_.study_inputs.edited_materials) {
        static_cast<void>(materials.named(word, Element::roofs, "a [[building]] names"));
    }
    std::ranges::transform(without_buildings(site_.cover.shapes), std::back_inserter(shapes_),
                           [&](const CoverShape& shape) { return of_shape(shape); });
    std::ranges::transform(site_.buildings, std::back_inserter(buildings_),
                           [&](const Building& building) { return of_building(building); });
    // This word is the commonest in maps, and says only that the usual material holds.
    unknown_words_.erase("paved");
    if (!unknown_words_.empty()) {
        context.observer.warning(
            fmt::format("no material stands for {} in the data, so those surfaces have the usual one for "
                        "their kind. A file of materials can add such words.",
                        list_some({unknown_words_.begin(), unknown_words_.end()}, 8)));
    }
}

Makeup SiteMaterials::of_word(const std::string& word, const char* usual, Element element) {
    // A tag may list several, of which the first that is known counts.
    for (const std::string_view one : split(word, ";")) {
        if (const std::optional<MaterialId> stated = materials_.find(one, element)) {
            return {*stated, element};
        }
    }
    if (site_.study_inputs.edited_materials.contains(word)) {
        return {materials_.named(word, element, ""), element};
    }
    if (!word.empty()) {
        unknown_words_.insert(word);
    }
    return {materials_.named(usual, element, "the usual material is"), element, true};
}

Makeup SiteMaterials::of_shape(const CoverShape& shape) {
    if (shape.kind == CoverKind::water || shape.kind == CoverKind::building) {
        return shape.kind == CoverKind::water ? water_ : unmapped_;
    }
    // As a kind of cover this word means trees, and as a surface it means planks.
    const bool is_decking = shape.material == "wood" && shape.kind != CoverKind::wood;
    if (shape.is_of_option && !shape.material.empty() && !is_decking) {
        return {materials_.named(shape.material, Element::ground, "the option's cover has")};
    }
    return {of_word(is_decking ? "timber" : shape.material, std::string(name_of(shape.kind)).c_str(),
                    Element::ground)
                .material};
}

SiteMaterials::Envelope SiteMaterials::of_building(const Building& building) {
    const auto found = site_.study_inputs.materials.find(building.row);
    const StatedMaterials stated =
        found == site_.study_inputs.materials.end() ? StatedMaterials() : found->second;
    if (building.phase == Phase::proposed && building.height_is_guess && !building.is_canopy &&
        !stated.walls.empty()) {
        refuse(
            "a proposed building has the material {} and no height. If it is a change of the ground, write "
            "--option NAME=cover=FILE; if not, give it a height.",
            in_quotes(stated.walls));
    }
    const bool is_canopy =
        building.is_canopy || (building.base_m >= 2 && building.top_m - building.base_m <= 1);
    // A canopy has no walls, so a plain `material` is that of its roof.
    const std::string& roof = is_canopy && stated.roof.empty() ? stated.walls : stated.roof;
    if (is_canopy && building.phase == Phase::proposed && !roof.empty()) {
        static_cast<void>(materials_.named(roof, Element::roofs, "a proposed canopy has"));
    }
    const auto roof_of = [&](const char* usual) {
        Makeup makeup = of_word(roof,
                                is_pale(building.appearance.roof) ? "pale"
                                : is_canopy                       ? "canopy"
                                                                  : usual,
                                Element::roofs);
        makeup.is_canopy = is_canopy;
        return makeup;
    };
    Envelope envelope{
        of_word(stated.walls, is_pale(building.appearance.wall) ? "pale" : "plain", Element::walls),
        roof_of("flat"), roof_of("pitched")};
    envelope.walls.material = is_canopy ? envelope.flat_roof.material : envelope.walls.material;
    return envelope;
}

Makeup SiteMaterials::ground_at(glm::dvec2 place) const {
    if (const std::optional<std::size_t> shape = cover_.shape_at(place)) {
        return shapes_[*shape];
    }
    return site_.cover.mapped.distance(place) != 0 && site_.terrain.is_water(place) ? water_ : unmapped_;
}

Makeup SiteMaterials::at(glm::dvec2 place, glm::vec3 normal, std::uint32_t building) const {
    const bool is_flat = normal.z >= least_flat_normal_z;
    Makeup makeup = building == no_building          ? ground_at(place)
                    : normal.z < least_roof_normal_z ? buildings_[building].walls
                    : is_flat                        ? buildings_[building].flat_roof
                                                     : buildings_[building].pitched_roof;
    const Footprint& boundary = site_.study_inputs.boundary;
    for (const bool of_option : {false, true}) {
        // Only the first swap of a list that fits is made, so that two materials can change places.
        const auto swap = std::ranges::find_if(swaps_, [&](const MaterialSwap& one) {
            const bool fits = one.from ? one.from == makeup.material
                                       : one.element == makeup.element && !makeup.is_water &&
                                             (is_flat || !one.is_of_flat_roofs);
            return one.is_of_option == of_option && fits &&
                   (!of_option || boundary.empty() || contains(boundary, place));
        });
        if (swap != swaps_.end()) {
            makeup.material = swap->to;
            makeup.is_assumed = makeup.is_assumed && swap->from;
        }
    }
    return makeup;
}

bool SiteMaterials::swaps_everywhere() const {
    return site_.study_inputs.boundary.empty() && std::ranges::any_of(swaps_, &MaterialSwap::is_of_option);
}

}  // namespace sunfield
