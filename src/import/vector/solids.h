#pragma once

#include <span>

#include "geo/ogr_geometry.h"
#include "import/vector/features.h"

// These functions find buildings in the z of ordinary vector data, such as multipatches and the faces of a
// drawing. Its x and y may be in any unit, even degrees.

namespace sunfield {

/// The attribute that holds the elevation to which a KML file extrudes a footprint.
inline constexpr const char* top_elevation_field = "top_elevation";

/// Tells whether the faces enclose a building, which a footprint that is draped on the terrain does not.
[[nodiscard]] bool is_solid(std::span<const SpaceFace> faces);

[[nodiscard]] double top_of(std::span<const SpaceFace> faces);
[[nodiscard]] Footprint plan_of(std::span<const SpaceFace> faces);
[[nodiscard]] Shell shell_of(std::span<const SpaceFace> faces);

/// Returns the roofs with walls down to z = 0, and a floor.
[[nodiscard]] std::vector<SpaceFace> extruded(std::span<const SpaceFace> roofs);

/// Makes a feature that of a surveyed building with this shell.
void give_shell(Shell shell, Feature& feature);

/// The faces of a feature that is no building by itself.
struct LooseFaces {
    std::size_t feature = 0;
    std::vector<SpaceFace> faces;
};

/// Replaces the features that together form a solid by the first of them, with that solid as its shell.
void join_loose_faces(std::span<const LooseFaces> loose, std::vector<Feature>& features);

}  // namespace sunfield
