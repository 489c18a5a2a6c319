#pragma once

#include <string>
#include <vector>

#include "import/land/land.h"
#include "import/vector/features.h"
#include "sunfield/input.h"

namespace sunfield {

/// Adds the trees of a feature: one on each point, a row along each line, or one whose crown is each polygon.
/// Coordinates must be in metres. Returns a description of an unreadable value, or an empty string if there
/// was none.
[[nodiscard]] std::string list_trees(const Feature& feature, const Tags& tags, const Input& input,
                                     std::vector<ListedTree>& trees);

/// Infers a tree's kind from its leaf type, genus or species. Returns nothing if the tags do not say.
[[nodiscard]] std::optional<TreeKind> tree_kind(const Tags& tags);

}  // namespace sunfield
