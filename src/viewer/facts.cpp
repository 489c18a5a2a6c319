#include "viewer/facts.h"

#include <cmath>

#include "core/fail.h"

namespace sunfield {
namespace {

std::string value_text(const ResultOverlay& overlay, double value) {
    return overlay.classes.empty() ? fmt::format("{:.{}f}", value, value < 100 ? 2 : 0)
                                   : overlay.classes.at(static_cast<std::size_t>(value));
}

Assignments heights_of(const ViewerState& viewer_state, std::size_t index) {
    constexpr std::array sources{"", ", from its storeys", ", a guess"};
    const SceneBuilding& building = viewer_state.scene().buildings.at(index);
    const auto metres = [](double value) { return to_toml(std::round(value * 10) / 10) + " m"; };
    Assignments heights{
        {"Height", metres(building.top_m) +
                       sources.at(static_cast<std::size_t>(viewer_state.bundle().height_sources.at(index)))}};
    if (building.whole_top_m > building.top_m + 0.05) {
        heights.push_back({"Highest part", metres(building.whole_top_m)});
    }
    return heights;
}

}  // namespace

Assignments facts_of_selection(const ViewerState& viewer_state) {
    const Probe* probe = viewer_state.probe();
    const std::optional<std::size_t> index = probe != nullptr ? probe->building : viewer_state.selected();
    Assignments facts{{"", index ? viewer_state.bundle().names.at(*index) : "Ground"}};
    if (probe != nullptr) {
        const ResultOverlay& overlay = viewer_state.presentation().overlay;
        facts.push_back(
            {overlay.title, probe->value ? value_text(overlay, *probe->value) : "not measured here"});
    }
    if (!index) {
        return probe != nullptr ? facts : Assignments();
    }
    const AttributeTable& table = viewer_state.bundle().attributes;
    facts = facts + heights_of(viewer_state, *index);
    for (const AttributeTable::Entry& entry : table.row(*index)) {
        const Assignment fact{table.names()[entry.name], std::string(table.value(entry))};
        const bool is_title = lower(fact.key) == "name" && trim(fact.value) == facts.front().value;
        const bool is_height = lower(fact.key) == "height" &&
                               fact.value + " m" == heights_of(viewer_state, *index).front().value;
        if (!is_title && !is_height) {
            facts.push_back(fact);
        }
    }
    return facts;
}

std::string credit_line(const ViewerState& viewer_state) {
    return credit_line(viewer_state.bundle().credits, viewer_state.settings().caption.credit);
}

}  // namespace sunfield
