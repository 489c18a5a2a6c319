#pragma once

#include <cstddef>
#include <span>

#include "site/site.h"

namespace sunfield {

/// Removes the overlap between features that have the same footprint. One that adds no height loses its
/// footprint, and one that reaches higher starts where the others end. Returns how many lost their
/// footprints.
std::size_t merge_duplicates(std::span<Building> buildings);

/// Finds the features that stand in one another and sets their `group_id`. An outline keeps only what its
/// parts leave uncovered, and passes its height to parts that have none. Returns how many outlines had parts.
std::size_t assemble_parts(std::span<Building> buildings);

}  // namespace sunfield
