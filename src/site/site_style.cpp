#include "site/site_style.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "site/building_edits.h"
#include "site/building_names.h"
#include "site/color_scale.h"

namespace sunfield {
namespace {

void paint(Appearance& appearance, Srgb color) {
    appearance.wall = appearance.roof = color;
    appearance.is_styled = true;
}

void highlight(Appearance& appearance, const StyleSettings& settings) {
    paint(appearance, settings.highlight_color);
    appearance.glow = Srgb::of_linear(0.25F * settings.highlight_color.linear());
}

/// Returns the colour scale for a field. Buildings that are not drawn do not affect it.
ColorScale scale_of(const std::string& field, std::string_view setting, std::string_view usual_ramp,
                    StyleSettings style, const Site& site, std::vector<std::string>& warnings) {
    style.ramp = lower(style.ramp) == "auto" ? usual_ramp : style.ramp;
    Column column = column_of(site, field, setting);
    for (std::size_t i = 0; i < column.size(); ++i) {
        const bool is_drawn = !site.buildings[i].footprint.empty() || site.former_footprints.contains(i);
        column[i].resize(is_drawn ? column[i].size() : 0);
    }
    return color_scale(column, field, style, warnings);
}

void apply_scales(const StyleSettings& settings, const Site& site, SiteStyle& style) {
    if (!settings.glow_by.empty()) {
        const ColorScale scale =
            scale_of(settings.glow_by, "style.glow_by", "viridis", settings, site, style.warnings);
        for (std::size_t i = 0; i < site.buildings.size(); ++i) {
            style.restyle(site, i).glow = Srgb::of_linear(scale.colors[i].value_or(Srgb()).linear() *
                                                          (0.25F + 0.75F * scale.fractions[i]));
        }
        style.legend = scale.legend;
    }
    if (!settings.color_by.empty()) {
        const ColorScale scale =
            scale_of(settings.color_by, "style.color_by", "heat", settings, site, style.warnings);
        bool any_missing = false;
        for (std::size_t i = 0; i < site.buildings.size(); ++i) {
            paint(style.restyle(site, i), scale.colors[i].value_or(settings.missing_color));
            any_missing = any_missing || (!scale.colors[i] && !site.buildings[i].footprint.empty());
        }
        style.legend = scale.legend;
        if (any_missing) {
            style.legend.swatches.push_back({settings.missing_color, "no value"});
        }
    }
}

/// Adds one label for each whole building that the settings select, on its tallest part.
void add_labels(const StyleSettings& settings, const Site& site, SiteStyle& style) {
    const std::string& condition =
        settings.label.empty() && !settings.label_by.empty() ? settings.highlight : settings.label;
    if (condition.empty() && settings.label_by.empty()) {
        return;
    }
    const bool has_names = has_field(site.attributes.names(), "name");
    const std::string field = settings.label_by.empty() && has_names ? "name" : settings.label_by;
    Column ids = ids_of(site, id_fields(site, settings.id_field));
    if (settings.id_field.empty()) {
        std::ranges::transform(
            building_addresses(site), ids, ids.begin(),
            [](const std::string& address, const std::string& id) { return address.empty() ? id : address; });
    }
    const Column texts = field.empty() ? ids : column_of(site, field, "style.label_by");
    std::map<std::size_t, Members> groups;
    for (const std::size_t i :
         those_that_meet(condition.empty() ? field + "!=" : condition, "style.label", site, style.warnings)) {
        groups[site.buildings[i].group_id].push_back(i);
    }
    for (const auto& [group, members] : groups) {
        const std::size_t tallest = tallest_of(members, site);
        style.labels.push_back(
            {tallest, texts[tallest].empty() && settings.label_by.empty() ? ids[tallest] : texts[tallest]});
    }
}

}  // namespace

Appearance& SiteStyle::restyle(const Site& site, std::size_t building) {
    if (appearances.empty()) {
        appearances.resize(site.buildings.size());
        std::ranges::transform(site.buildings, appearances.begin(), &Building::appearance);
    }
    return appearances[building];
}

SiteStyle style_site(const Site& site, std::span<const BuildingEdit> edits, const StyleSettings& settings) {
    SiteStyle style;
    apply_scales(settings, site, style);
    for (const std::size_t i : those_that_meet(settings.highlight, "style.highlight", site, style.warnings)) {
        highlight(style.restyle(site, i), settings);
    }
    const std::vector<Members> targets = targets_of(edits, settings, site);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        for (const std::size_t member : targets[i]) {
            if (const std::optional<Srgb> color = edits[i].color) {
                paint(style.restyle(site, member), *color);
            } else if (edits[i].highlight) {
                highlight(style.restyle(site, member), settings);
            }
        }
        if (!targets[i].empty()) {
            style.labels.push_back({tallest_of(targets[i], site), edits[i].label});
        }
    }
    add_labels(settings, site, style);
    std::erase_if(style.labels, [&](const Label& label) {
        const Building& building = site.buildings[label.building];
        return label.text.empty() || building.footprint.empty() || building.phase == Phase::replaced;
    });
    return style;
}

void mark_proposal(const Site& site, const ProposalSettings& settings, SiteStyle& style) {
    const Srgb wall = Srgb::of_encoded(
        glm::pow(glm::mix(settings.color.linear(), glm::vec3(0.8F), 0.2F), glm::vec3(1 / 2.2F)));
    for (std::size_t i = 0; i < site.buildings.size() && settings.marked; ++i) {
        if (site.buildings[i].phase == Phase::proposed) {
            Appearance& appearance = style.restyle(site, i);
            paint(appearance, settings.color);
            appearance.wall = wall;
        }
    }
}

void mark_invented(const Site& site, const HistorySettings& settings, SiteStyle& style) {
    std::size_t invented = 0;
    bool is_marked = false;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        if (!site.buildings[i].is_invented || site.buildings[i].footprint.empty()) {
            continue;
        }
        ++invented;
        if (Appearance& appearance = style.restyle(site, i); settings.marked && !appearance.is_styled) {
            appearance.roof = settings.color;
            appearance.is_marked = is_marked = true;
        }
    }
    if (invented > 0) {
        std::string& title = style.legend.title;
        title += fmt::format("{}A scenario, not a forecast", title.empty() ? "" : ". ");
        title += is_marked ? "" : fmt::format(", with {}", counted(invented, "invented building"));
    }
    if (is_marked) {
        style.legend.swatches.push_back({settings.color, "Invented buildings"});
    }
}

std::vector<PlacedLabel> place_labels(const Site& site, std::vector<Label> labels) {
    std::ranges::stable_sort(labels, std::greater(),
                             [&](const Label& label) { return site.buildings[label.building].top_m; });
    std::vector<PlacedLabel> placed;
    for (const Label& label : labels) {
        const Building& building = site.buildings[label.building];
        const GroundContact contact = building.contact(0);
        placed.push_back({{interior_point({building.footprint.front()}),
                           contact.ground_m - contact.drop_m + contact.top_m},
                          label.text});
    }
    return placed;
}

}  // namespace sunfield
