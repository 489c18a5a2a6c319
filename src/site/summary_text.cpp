#include <fmt/format.h>

#include "core/text.h"
#include "sunfield/summary.h"

namespace sunfield {

std::string describe_heights(const BuildingSummary& buildings) {
    std::vector<std::string> parts;
    parts.reserve(buildings.height_fields.size());
    for (const HeightFieldUse& use : buildings.height_fields) {
        parts.push_back(fmt::format("{} ({}) for {}", in_quotes(use.field), use.unit, grouped(use.count)));
    }
    std::vector<std::string> bases;
    for (const auto& [count, basis] : {std::pair(buildings.heights_from_neighbours, " from neighbours"),
                                       std::pair(buildings.heights_from_type, " from the type")}) {
        if (count > 0) {
            bases.push_back(grouped(count) + basis);
        }
    }
    if (const std::size_t rest =
            buildings.guessed_heights - buildings.heights_from_neighbours - buildings.heights_from_type;
        rest > 0 && !bases.empty()) {
        bases.push_back(grouped(rest) + " from the outline or the default");
    }
    parts.push_back(grouped(buildings.guessed_heights) + " guessed" +
                    (bases.empty() ? "" : " (" + join(bases) + ")"));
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
    if (cover.bridges > 0) {
        parts.push_back(counted(cover.bridges, "bridge") + " at estimated heights");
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
