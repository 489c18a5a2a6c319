#pragma once

#include "core/geometry.h"

// These Boolean operations cut footprints exactly, for results whose area is reported. The footprints must be
// valid and wound (see `wind`). The operations are thread-safe.

namespace sunfield {

/// Returns all that the polygons cover, with corners rounded to a centimetre. That joins pieces whose common
/// edges differ by a rounding error. They may overlap each other.
[[nodiscard]] Footprint united(const Footprint& pieces);

/// Returns the part of `shape` that lies inside `within`.
[[nodiscard]] Footprint intersection(const Footprint& shape, const Footprint& within);

/// Returns the part of `shape` that lies outside all the `covers`, which may overlap each other.
[[nodiscard]] Footprint difference(const Footprint& shape, const std::vector<const Footprint*>& covers);

}  // namespace sunfield
