#pragma once

#include <cstddef>
#include <span>

#include "site/site.h"

namespace sunfield {

/// Of features with the same footprint, keeps each height once: one that adds nothing loses its footprint,
/// and one that adds a top starts where the others end. Returns how many lost theirs.
std::size_t merge_duplicates(std::span<Building> buildings);

/// Finds the features that stand in one another and sets their `whole`. An outline keeps only what its parts
/// leave uncovered, and lends its height to parts that have none. Returns how many outlines had parts.
std::size_t assemble_parts(std::span<Building> buildings);

}  // namespace sunfield
