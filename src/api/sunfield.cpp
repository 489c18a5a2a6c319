#include "sunfield/sunfield.h"

#include <fmt/core.h>

#include "settings/reference.h"

namespace sunfield {

std::string_view version() {
    return SUNFIELD_VERSION;
}

std::string settings_reference() {
    return reference_page();
}

std::string describe_heights(const BuildingSummary& buildings) {
    std::vector<std::string> parts;
    for (const HeightFieldUse& use : buildings.height_fields) {
        parts.push_back(fmt::format("{} ({}) for {}", in_quotes(use.field), use.unit, grouped(use.count)));
    }
    parts.push_back(grouped(buildings.guessed_heights) + " guessed");
    return join(parts);
}

}  // namespace sunfield
