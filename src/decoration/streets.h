#pragma once

#include "decoration/dress_buildings.h"

namespace sunfield {

/// Lifts each road that runs along a slope, so that it can be level from side to side.
void level_roads(Site& site);

/// Adds the pavements of the streets to the site's cover.
void lay_pavements(Site& site);

/// Adds markings, crossings, rails, kerbs, and the decks, banks and walls that carry raised ways.
void build_ways(Workshop& shop);

/// Adds the mapped lamps, benches and barriers, and lamps where none are mapped.
void furnish_streets(Workshop& shop);

/// Adds cars and people.
void populate(Workshop& shop);

/// Adds quays and boats.
void build_waterfront(Workshop& shop);

/// Adds drives, terraces, hedges, shrubs and trees around the houses, and keeps their ground green in
/// `streets`, which is the scene's mask of built-up land.
void plant_gardens(const Wardrobe& wardrobe, Workshop& shop, Grid<std::uint8_t>& streets);

/// Adds a parked car of a usual colour, if there is room for one.
void park_car(Workshop& shop, glm::dvec3 foot, glm::dvec2 ahead);

}  // namespace sunfield
