#pragma once

#include <set>

#include "site/cover_index.h"
#include "study/context.h"
#include "study/heat/thermal_materials.h"
#include "study/sensors/sensors.h"

namespace sunfield {

/// One OLD=NEW of a list of swaps.
struct MaterialSwap {
    std::optional<MaterialId> from;  ///< If it is empty, every material of `element` is replaced.
    Element element = Element::ground;
    bool is_of_flat_roofs = false;
    MaterialId to = 0;
    bool is_of_option = false;
};

/// Returns the swaps of the site, and then those of the design option. Throws InputError for one that cannot
/// be read.
[[nodiscard]] std::vector<MaterialSwap> swaps_in(const Settings& settings, const ThermalMaterials& materials);

/// What one piece of surface is made of.
struct Makeup {
    MaterialId material = 0;
    Element element = Element::ground;
    bool is_assumed = false;  ///< Whether no cover, tag or swap gave the material.
    bool is_canopy = false;   ///< Whether it is the top of a thin roof that has air below it.
    bool is_water = false;
};

/// Says what each part of a site is made of. Any thread may ask.
class SiteMaterials {
public:
    /// The site and the materials must outlive this object. Throws InputError if the user names an unknown
    /// material, and warns of words in the data that no material has.
    SiteMaterials(const StudyContext& context, const ThermalMaterials& materials);

    /// `building` is `no_building` for the ground.
    [[nodiscard]] Makeup at(glm::dvec2 place, glm::vec3 normal, std::uint32_t building) const;

    /// Tells whether the design option changes materials beyond any bounds.
    [[nodiscard]] bool swaps_everywhere() const;

private:
    struct Envelope {
        Makeup walls;
        Makeup flat_roof;
        Makeup pitched_roof;
    };

    [[nodiscard]] Makeup of_shape(const CoverShape& shape);
    [[nodiscard]] Envelope of_building(const Building& building);
    [[nodiscard]] Makeup of_word(const std::string& word, const char* usual, Element element);
    [[nodiscard]] Makeup ground_at(glm::dvec2 place) const;

    const Site& site_;
    const ThermalMaterials& materials_;
    CoverIndex cover_;
    std::vector<MaterialSwap> swaps_;
    Makeup unmapped_;
    Makeup water_;
    std::vector<Makeup> shapes_;
    std::vector<Envelope> buildings_;
    std::set<std::string> unknown_words_;
};

}  // namespace sunfield
