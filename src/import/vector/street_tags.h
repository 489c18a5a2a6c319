#pragma once

#include "import/vector/osm_tags.h"
#include "site/streetscape.h"

// These functions read what OpenStreetMap's tags say of a street's layout and of the things along it.

namespace sunfield {

/// Returns a way without its points, or nothing if a line of that use is no road, path or track.
[[nodiscard]] std::optional<Way> way_from_tags(const Tags& tags, const LandUse& use);

[[nodiscard]] std::optional<FixtureKind> fixture_from_tags(const Tags& tags);

[[nodiscard]] bool names_a_palm(const Tags& tags);

}  // namespace sunfield
