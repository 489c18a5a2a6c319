#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"

namespace sunfield {

/// The colours and labels that stand for data about the buildings.
struct SiteStyle {
    /// An appearance for each building, or none if the style changes no building's.
    std::vector<Appearance> appearances;
    Legend legend;
    std::vector<Label> labels;
    std::vector<std::string> warnings;

    /// Returns a building's appearance for changing. It starts as the building's own.
    [[nodiscard]] Appearance& restyle(const Site& site, std::size_t building);
};

/// Colours, highlights and labels buildings by their fields and by the site file's edits. Throws InputError
/// for a field, a condition or a ramp that cannot be used.
[[nodiscard]] SiteStyle style_site(const Site& site, std::span<const BuildingEdit> edits,
                                   const StyleSettings& settings);

/// Paints the proposed buildings in the colour that marks them, unless the settings turn that off.
void mark_proposal(const Site& site, const ProposalSettings& settings, SiteStyle& style);

/// Paints the roofs of invented buildings that have no other style, unless the settings turn that off, and
/// says in the legend that they are a scenario.
void mark_invented(const Site& site, const HistorySettings& settings, SiteStyle& style);

struct PlacedLabel {
    glm::dvec3 place{0};
    std::string text;
    bool is_optional = false;  ///< Whether it is left out without a warning where there is no room.
};

/// Places each label on top of its building. The tallest buildings come first, so that they keep their labels
/// where there is not room for all.
[[nodiscard]] std::vector<PlacedLabel> place_labels(const Site& site, std::vector<Label> labels);

}  // namespace sunfield
