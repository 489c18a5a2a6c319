#pragma once

#include <string>
#include <vector>

#include "import/land/land.h"
#include "import/vector/features.h"
#include "sunfield/input.h"

namespace sunfield {

/// Adds the tree that stands on each point of a feature, the row along each line, or the one whose crown is
/// each polygon. Coordinates are metres. Returns what was unreadable, if anything was.
[[nodiscard]] std::string list_trees(const Feature& feature, const Tags& tags, const Input& input,
                                     std::vector<ListedTree>& trees);

/// From the type of its leaves, its genus or its species.
[[nodiscard]] std::optional<TreeKind> tree_kind(const Tags& tags);

}  // namespace sunfield
