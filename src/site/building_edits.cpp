#include "site/building_edits.h"

#include <algorithm>
#include <unordered_map>

#include "core/fail.h"
#include "core/text.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

void set_height(const Members& members, double height_m, Site& site) {
    const double scale = height_m / site.buildings[tallest_of(members, site)].top_m;
    for (const std::size_t i : members) {
        Building& building = site.buildings[i];
        building.top_m *= scale;
        building.base_m *= members.size() > 1 || building.base_m >= building.top_m ? scale : 1;
        building.height_is_guess = building.height_is_storeys = false;
        building.height_basis = HeightBasis::edit;
        building.appearance.storeys = 0;
        if (building.shell) {
            building.shell->for_each_place([&](glm::dvec3& point) { point.z *= scale; });
        }
    }
}

void state_materials(const BuildingEdit& edit, const Members& members, Site& site) {
    for (const std::size_t i : edit.roof.empty() && edit.walls.empty() ? Members() : members) {
        StatedMaterials& stated = site.study_inputs.materials[site.buildings[i].row];
        stated.roof = edit.roof.empty() ? stated.roof : edit.roof;
        stated.walls = edit.walls.empty() ? stated.walls : edit.walls;
    }
    for (const std::string& word : {edit.roof, edit.walls}) {
        if (!word.empty()) {
            site.study_inputs.edited_materials.insert(word);
        }
    }
}

/// Makes a design option's change. The buildings stay for a study to compare with, as replaced, and a new
/// height goes to a proposed copy of them.
void propose(const BuildingEdit& edit, const Members& members, Site& site) {
    Members copies;
    for (const std::size_t i : members) {
        if (site.buildings[i].phase == Phase::proposed) {
            copies.push_back(i);
            continue;
        }
        if (!edit.remove) {
            Building copy = site.buildings[i];
            copy.phase = Phase::proposed;
            copy.proposal_input = std::numeric_limits<std::uint16_t>::max();
            copy.group_id = copies.empty() ? site.buildings.size() : copies.front();
            copy.shell = copy.shell ? std::make_shared<Shell>(*copy.shell) : nullptr;
            copies.push_back(site.buildings.size());
            site.buildings.push_back(std::move(copy));
        }
        site.buildings[i].phase = Phase::replaced;
    }
    for (const std::size_t copy : edit.remove ? copies : Members()) {
        site.buildings[copy].footprint.clear();
    }
    if (edit.height_m && !edit.remove) {
        set_height(copies, *edit.height_m, site);
    }
}

}  // namespace

std::vector<Members> targets_of(std::span<const BuildingEdit> edits, const StyleSettings& style,
                                const Site& site) {
    if (edits.empty()) {
        return {};
    }
    const std::vector<std::string> fields = id_fields(site, style.id_field);
    const Column ids = ids_of(site, fields);
    std::unordered_map<std::string, Members> by_id;
    std::vector<Members> by_group(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        by_id[id_key(ids[i])].push_back(i);
        by_group[site.buildings[i].group_id].push_back(i);
    }
    std::vector<Members> targets;
    for (const BuildingEdit& edit : edits) {
        Members& members = targets.emplace_back();
        for (const std::size_t i : by_id[id_key(edit.id)]) {
            const Members& all =
                site.buildings[i].is_part ? Members{i} : by_group[site.buildings[i].group_id];
            members.insert(members.end(), all.begin(), all.end());
        }
        std::ranges::sort(members);
        members.erase(std::unique(members.begin(), members.end()), members.end());
        if ((members.empty() && !edit.may_miss) || edit.id.empty()) {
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

Members those_that_meet(const std::string& condition, std::string_view setting, const Site& site,
                        std::vector<std::string>& warnings) {
    const std::vector<bool> met = buildings_that_meet(site, condition, setting);
    Members found;
    for (std::size_t i = 0; i < met.size(); ++i) {
        if (met[i]) {
            found.push_back(i);
        }
    }
    if (!condition.empty() && found.empty()) {
        warnings.push_back(fmt::format("{}: no building meets {}.", setting, in_quotes(condition)));
    }
    return found;
}

std::size_t add_building(Footprint footprint, double height_m, std::span<const Attribute> attributes,
                         Site& site, Summary& summary) {
    for (const Attribute& attribute : attributes) {
        site.attributes.add(attribute.name, attribute.value);
    }
    const std::size_t index = site.buildings.size();
    site.buildings.push_back({.footprint = std::move(footprint),
                              .top_m = height_m,
                              .group_id = index,
                              .row = site.attributes.commit_row()});
    ++summary.buildings.count;
    return index;
}

void remove_building(std::size_t index, Site& site, Summary& summary) {
    Footprint& footprint = site.buildings.at(index).footprint;
    summary.buildings.hidden += footprint.empty() ? 0 : 1;
    footprint.clear();
}

void apply_edits(std::span<const BuildingEdit> edits, const StyleSettings& style, Site& site,
                 Summary& summary) {
    const std::vector<Members> targets = targets_of(edits, style, site);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        state_materials(edits[i], targets[i], site);
        if (edits[i].is_proposed && (edits[i].remove || edits[i].height_m)) {
            propose(edits[i], targets[i], site);
            continue;
        }
        if (const std::optional<double> height_m = edits[i].height_m; height_m && !targets[i].empty()) {
            set_height(targets[i], *height_m, site);
        }
        for (const std::size_t member : edits[i].remove ? targets[i] : Members()) {
            remove_building(member, site, summary);
        }
    }
    for (const std::size_t hidden : those_that_meet(style.hide, "style.hide", site, summary.warnings)) {
        remove_building(hidden, site, summary);
    }
    if (summary.buildings.hidden > 0 && bounds(site.buildings).empty()) {
        refuse("every building is hidden or removed, so there is nothing to draw. Check style.hide.");
    }
}

}  // namespace sunfield
