#include <fmt/core.h>

#include "core/text.h"
#include "sunfield/summary.h"

namespace sunfield {

std::string describe_heights(const BuildingSummary& buildings) {
    std::vector<std::string> parts;
    parts.reserve(buildings.height_fields.size());
    for (const HeightFieldUse& use : buildings.height_fields) {
        parts.push_back(fmt::format("{} ({}) for {}", in_quotes(use.field), use.unit, grouped(use.count)));
    }
    parts.push_back(grouped(buildings.guessed_heights) + " guessed");
    return join(parts);
}

std::string describe_cover(const CoverSummary& cover) {
    std::vector<std::string> parts;
    parts.reserve(cover.kinds.size());
    for (const CoverKindSummary& kind : cover.kinds) {
        parts.push_back(grouped(kind.areas + kind.lines) + " " + kind.kind);
    }
    if (cover.has_sea) {
        parts.emplace_back("the sea");
    }
    return join(parts);
}

std::string describe_trees(const TreeSummary& trees) {
    std::vector<std::string> parts;
    for (const auto& [count, source] :
         {std::pair(trees.listed, " listed"), std::pair(trees.scattered, " scattered in woods"),
          std::pair(trees.from_canopy, " from the canopy")}) {
        if (count > 0) {
            parts.push_back(grouped(count) + source);
        }
    }
    return join(parts);
}

}  // namespace sunfield
