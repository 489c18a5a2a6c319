#pragma once

#include <span>

#include "import/vector/features.h"
#include "settings/settings.h"

// These functions work on features while their coordinates are longitude and latitude.

namespace sunfield {

/// The greatest distance that a feature may lie from the origin. The projection stretches lengths by 0.05%
/// there.
inline constexpr double max_site_radius_m = 200'000;

/// Returns the lengths of a degree of longitude (x) and of latitude (y) at latitude `lat`, on the WGS 84
/// ellipsoid.
[[nodiscard]] glm::dvec2 metres_per_degree(double lat);

/// Returns the box in the site's metres around the circle that is to be read, or around the whole of any
/// site.
[[nodiscard]] Box2 box_to_read(const std::optional<Circle>& around, LatLon origin);

/// Keeps the features whose bounding box reaches into the circle.
void crop(FeatureSet& set, const Circle& circle);

/// Skips features too large to be buildings.
void drop_huge(FeatureSet& set);

/// Skips features too large to be buildings, and the few that lie far from all the others.
void drop_strays(std::span<FeatureSet> sets);

/// Returns the centre of the features' bounding box, which may straddle the antimeridian.
[[nodiscard]] LatLon centre_of(std::span<const FeatureSet> sets);

/// Returns a longitude and latitude as an origin, to a centimetre. That is fine enough, and reads well in a
/// site file.
[[nodiscard]] LatLon rounded_origin(glm::dvec2 lon_lat);

/// Tells whether a longitude and latitude lie within `max_site_radius_m` of the origin.
[[nodiscard]] bool is_near(glm::dvec2 lon_lat, LatLon origin);

/// Throws InputError if a feature lies further than `max_site_radius_m` from the origin.
void require_near(std::span<const FeatureSet> sets, LatLon origin);

}  // namespace sunfield
