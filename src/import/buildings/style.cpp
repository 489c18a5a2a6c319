#include "import/buildings/style.h"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

#include "core/fail.h"
#include "core/text.h"
#include "site/color_scale.h"

namespace sunfield {
namespace {

using Members = std::vector<std::size_t>;

/// Returns the features that each edit applies to: those with its id and, unless they are parts, all others
/// of the same whole building. Throws an InputError if no feature has the id.
std::vector<Members> targets_of(std::span<const BuildingEdit> edits, const StyleSettings& style,
                                const Site& site) {
    if (edits.empty()) {
        return {};
    }
    const std::vector<std::string> fields = id_fields(site, style.id_field);
    const Column ids = ids_of(site, fields);
    std::unordered_map<std::string, Members> by_id;
    std::vector<Members> by_whole(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        by_id[id_key(ids[i])].push_back(i);
        by_whole[site.buildings[i].group_id].push_back(i);
    }
    std::vector<Members> targets;
    for (const BuildingEdit& edit : edits) {
        Members& members = targets.emplace_back();
        for (const std::size_t i : by_id[id_key(edit.id)]) {
            const Members& all =
                site.buildings[i].is_part ? Members{i} : by_whole[site.buildings[i].group_id];
            members.insert(members.end(), all.begin(), all.end());
        }
        std::ranges::sort(members);
        members.erase(std::unique(members.begin(), members.end()), members.end());
        if (members.empty() || edit.id.empty()) {
            refuse(
                "[[building]]: no building has {} as its {}. `sunfield info --building INDEX` shows one's "
                "fields, and style.id_field chooses another.",
                in_quotes(edit.id), in_quotes(join(fields, " or ")));
        }
    }
    return targets;
}

std::size_t tallest_of(const Members& members, const Site& site) {
    return *std::ranges::max_element(members, {}, [&](std::size_t i) {
        return std::pair(!site.buildings[i].footprint.empty(), site.buildings[i].top_m);
    });
}

void set_height(const Members& members, double height_m, Site& site) {
    const double scale = height_m / site.buildings[tallest_of(members, site)].top_m;
    for (const std::size_t i : members) {
        Building& building = site.buildings[i];
        building.top_m *= scale;
        building.base_m *= members.size() > 1 || building.base_m >= building.top_m ? scale : 1;
        building.height_is_guess = building.height_is_storeys = false;
        building.appearance.storeys = 0;
        for (glm::dvec3& point :
             building.shell ? std::span(building.shell->points) : std::span<glm::dvec3>()) {
            point.z *= scale;
        }
    }
}

void paint(Building& building, Srgb color) {
    building.appearance.wall = building.appearance.roof = color;
    building.appearance.is_styled = true;
}

void highlight(Building& building, const StyleSettings& style) {
    paint(building, style.highlight_color);
    building.appearance.glow = Srgb::of_linear(0.25F * style.highlight_color.linear());
}

void hide(Building& building, BuildingSummary& summary) {
    summary.hidden += building.footprint.empty() ? 0 : 1;
    building.footprint.clear();
}

void for_each_that_meets(const std::string& condition, std::string_view setting, const Site& site,
                         Summary& summary, const std::function<void(std::size_t)>& visit) {
    const std::vector<bool> met = buildings_that_meet(site, condition, setting);
    for (std::size_t i = 0; i < met.size(); ++i) {
        if (met[i]) {
            visit(i);
        }
    }
    if (!condition.empty() && std::ranges::count(met, true) == 0) {
        summary.warnings.push_back(fmt::format("{}: no building meets {}.", setting, in_quotes(condition)));
    }
}

/// Returns the colour scale for a field. Buildings that are not drawn do not affect it.
ColorScale scale_of(const std::string& field, std::string_view setting, std::string_view usual_ramp,
                    StyleSettings style, const Site& site, Summary& summary) {
    style.ramp = lower(style.ramp) == "auto" ? usual_ramp : style.ramp;
    Column column = column_of(site, field, setting);
    for (std::size_t i = 0; i < column.size(); ++i) {
        column[i].resize(site.buildings[i].footprint.empty() ? 0 : column[i].size());
    }
    return color_scale(column, field, style, summary.warnings);
}

void apply_scales(const StyleSettings& style, Site& site, Summary& summary) {
    if (!style.glow_by.empty()) {
        const ColorScale scale = scale_of(style.glow_by, "style.glow_by", "viridis", style, site, summary);
        for (std::size_t i = 0; i < site.buildings.size(); ++i) {
            site.buildings[i].appearance.glow = Srgb::of_linear(scale.colors[i].value_or(Srgb()).linear() *
                                                                (0.25F + 0.75F * scale.shares[i]));
        }
        site.legend = scale.legend;
    }
    if (!style.color_by.empty()) {
        const ColorScale scale = scale_of(style.color_by, "style.color_by", "heat", style, site, summary);
        bool any_missing = false;
        for (std::size_t i = 0; i < site.buildings.size(); ++i) {
            paint(site.buildings[i], scale.colors[i].value_or(style.missing_color));
            any_missing = any_missing || (!scale.colors[i] && !site.buildings[i].footprint.empty());
        }
        site.legend = scale.legend;
        if (any_missing) {
            site.legend.swatches.push_back({style.missing_color, "no value"});
        }
    }
}

/// Adds one label for each whole building that the style selects, on its tallest part.
void add_labels(const StyleSettings& style, Site& site, Summary& summary) {
    const std::string& condition =
        style.label.empty() && !style.label_by.empty() ? style.highlight : style.label;
    if (condition.empty() && style.label_by.empty()) {
        return;
    }
    const bool has_names = has_field(site.attributes.names(), "name");
    const std::string field = style.label_by.empty() && has_names ? "name" : style.label_by;
    const Column ids = ids_of(site, id_fields(site, style.id_field));
    const Column texts = field.empty() ? ids : column_of(site, field, "style.label_by");
    std::map<std::size_t, Members> wholes;
    for_each_that_meets(condition.empty() ? field + "!=" : condition, "style.label", site, summary,
                        [&](std::size_t i) { wholes[site.buildings[i].group_id].push_back(i); });
    for (const auto& [whole, members] : wholes) {
        const std::size_t tallest = tallest_of(members, site);
        site.labels.push_back(
            {tallest, texts[tallest].empty() && style.label_by.empty() ? ids[tallest] : texts[tallest]});
    }
}

}  // namespace

void apply_style(std::span<const BuildingEdit> edits, const StyleSettings& style, Site& site,
                 Summary& summary) {
    const std::vector<Members> targets = targets_of(edits, style, site);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        if (const std::optional<double> height_m = edits[i].height_m) {
            set_height(targets[i], *height_m, site);
        }
        for (const std::size_t member : edits[i].remove ? targets[i] : Members()) {
            hide(site.buildings[member], summary.buildings);
        }
    }
    for_each_that_meets(style.hide, "style.hide", site, summary,
                        [&](std::size_t i) { hide(site.buildings[i], summary.buildings); });
    apply_scales(style, site, summary);
    for_each_that_meets(style.highlight, "style.highlight", site, summary,
                        [&](std::size_t i) { highlight(site.buildings[i], style); });
    for (std::size_t i = 0; i < edits.size(); ++i) {
        for (const std::size_t member : targets[i]) {
            if (const std::optional<Srgb> color = edits[i].color) {
                paint(site.buildings[member], *color);
            } else if (edits[i].highlight) {
                highlight(site.buildings[member], style);
            }
        }
        site.labels.push_back({tallest_of(targets[i], site), edits[i].label});
    }
    add_labels(style, site, summary);
    std::erase_if(site.labels, [&](const Label& label) {
        return label.text.empty() || site.buildings[label.building].footprint.empty();
    });
    if (summary.buildings.hidden > 0 && bounds(site.buildings).empty()) {
        refuse("every building is hidden or removed, so there is nothing to draw. Check style.hide.");
    }
}

}  // namespace sunfield
