#pragma once

#include <optional>

#include "import/buildings/building_fields.h"
#include "settings/settings.h"

namespace sunfield {

/// Returns the closest shape that can be drawn, or nothing if the feature names none that is known.
[[nodiscard]] std::optional<RoofShape> roof_shape_of(const BuildingTags& tags);

/// Tells whether the tags give the roof any height of its own, by a shape, a height or storeys.
[[nodiscard]] bool has_raised_roof(const BuildingTags& tags);

/// Returns the roof that the tags describe. Its height is 0 unless they state one.
[[nodiscard]] Roof roof_of(const BuildingTags& tags, const Settings& settings);

/// Returns the metres from eaves to ridge that the roof's shape and pitch give on a repaired footprint. A
/// pitch that the tags do not state is only a guess, so the result is then at most `most_guessed_m`.
[[nodiscard]] double rise_by_pitch(const BuildingTags& tags, const Footprint& footprint,
                                   const Settings& settings, double most_guessed_m);

}  // namespace sunfield
