#pragma once

#include "study/result.h"

namespace sunfield {

/// Returns the polygons of the ground whose sensors satisfy `holds`, within the box.
[[nodiscard]] Footprint ground_where(const StudyResult& result, const Box2& box,
                                     const std::function<bool(std::size_t)>& holds);

/// Fills the areas of a map's layers. Each is the ground whose value is at least its limit, and lies over the
/// one before.
void fill_bands(const StudyResult& result, std::span<const float> values, std::span<const float> limits,
                ResultMap& map);

/// Returns a map of the hours of sun on the ground, in bands with a contour between them. `hours` has a value
/// for each sensor, and the bands go up to `most_hours`.
[[nodiscard]] ResultMap contour_map(const StudyResult& result, const Box2& box, std::span<const float> hours,
                                    double most_hours);

}  // namespace sunfield
