#pragma once

#include <span>
#include <string>

#include "site/appearance.h"

// CityJSON and CityGML describe buildings alike, and these functions serve both.

namespace sunfield {

/// With templates and links, a small file can describe more faces than memory holds.
inline constexpr std::size_t most_faces_in_a_building = 5'000'000;

/// One city object at its best level of detail.
struct CityPiece {
    Shell shell;
    double level = 1;  ///< The level of detail. Levels below 1 are only footprints and roof outlines.
};

/// Returns a face with no rings yet, for a semantic type such as "RoofSurface", which may be empty.
[[nodiscard]] Shell::Face city_face(std::string_view type);

/// Adds the faces of one shell to another. Throws std::length_error for too many faces.
void append(const Shell& piece, Shell& whole);

/// Works like `append`, unless `whole` has that shape already, as when a solid repeats its own surfaces.
void append_unless_repeated(const Shell& piece, Shell& whole);

/// Joins a building's own geometry with that of its parts. Where they fill the same space, only the more
/// detailed is kept.
[[nodiscard]] Shell join_pieces(const CityPiece& own, std::span<const CityPiece> parts, Shell installations);

/// Returns a name that PROJ knows for a city model's name of its CRS, such as a URN of the OGC or of
/// Germany's surveyors. A name that is not recognised is returned as it is.
[[nodiscard]] std::string short_crs_name(const std::string& system);

}  // namespace sunfield
