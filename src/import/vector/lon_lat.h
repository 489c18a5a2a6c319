#pragma once

#include <span>

#include "import/vector/features.h"
#include "settings/settings.h"

// Work on features while their coordinates are longitude and latitude.

namespace sunfield {

/// Most distance from the origin. The projection stretches lengths by 0.05% there.
inline constexpr double max_site_radius_m = 200'000;

/// East and north, on the ellipsoid.
[[nodiscard]] glm::dvec2 metres_per_degree(double lat);

/// Keeps the features whose bounding box reaches into the circle.
void crop(FeatureSet& set, const Circle& circle);

/// Skips features too large to be buildings, and the few that lie far from all the others.
void drop_strays(std::span<FeatureSet> sets);

/// The middle of the features' bounding box, which may straddle the antimeridian.
[[nodiscard]] LatLon centre_of(std::span<const FeatureSet> sets);

/// Refuses features beyond `max_site_radius_m`.
void require_near(std::span<const FeatureSet> sets, LatLon origin);

}  // namespace sunfield
