#pragma once

#include "decoration/workshop.h"
#include "mesh/extrude.h"

namespace sunfield {

/// What decoration has decided for each building.
struct Wardrobe {
    std::vector<BuildingType> types;  ///< The stated type, or else the one that its size suggests.
    std::vector<Dress> dresses;
    std::vector<Trimming> trimmings;
};

/// Chooses each building's materials and the roles of its walls, and gives it a pitched roof where such
/// buildings have one. It keeps all that the data states.
[[nodiscard]] Wardrobe dress_buildings(Workshop& shop);

/// Adds parapets, cornices, chimneys, plant, balconies and awnings. `scene` has the meshed buildings.
void add_building_props(const Wardrobe& wardrobe, const Scene& scene, Workshop& shop);

/// Returns twice the area over the perimeter, which is about the width of a long wing, and half that of a
/// square.
[[nodiscard]] double girth_m(const Polygon& polygon);

}  // namespace sunfield
