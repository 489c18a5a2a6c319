#include "site/building_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "core/text.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

/// Returns each feature's value of the field, or blanks if that field may not be shown.
Column values_of(const Site& site, const std::string& field, const std::vector<bool>& allowed) {
    return is_allowed(site, field, allowed) && has_field(site.attributes.names(), field)
               ? ids_of(site, {field})
               : Column(site.buildings.size());
}

/// Returns, for each feature, whether another one has the same text. Adding a proposal must not rename
/// existing buildings, so a text that both share counts as a repeat only for the proposed one. Features that
/// are neither drawn nor stand for their building, such as duplicates, do not count.
std::vector<bool> find_repeats(const Site& site, const std::vector<std::size_t>& mains, const Column& texts) {
    struct Uses {
        std::uint32_t existing = 0;
        std::uint32_t proposed = 0;
    };
    std::unordered_map<std::string_view, Uses> uses;
    const auto is_proposed = [&](std::size_t i) { return site.buildings[i].phase == Phase::proposed; };
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (!texts[i].empty() && (mains[i] == i || !site.buildings[i].footprint.empty())) {
            ++(is_proposed(i) ? uses[texts[i]].proposed : uses[texts[i]].existing);
        }
    }
    std::vector<bool> repeats(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const auto found = uses.find(texts[i]);
        repeats[i] =
            found != uses.end() && found->second.existing + (is_proposed(i) ? found->second.proposed : 0) > 1;
    }
    return repeats;
}

/// Names a building that a design option gives another height after the one that it was copied from.
void name_altered_buildings(const Site& site, Column& names) {
    std::map<std::size_t, std::size_t> replaced_by_row;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Building& building = site.buildings[i];
        if (building.phase == Phase::replaced) {
            replaced_by_row[building.row] = i;
        } else if (const auto original = replaced_by_row.find(building.row);
                   building.phase == Phase::proposed && original != replaced_by_row.end()) {
            names[i] = names[original->second] + ", as altered";
        }
    }
}

Column unique_ids(const Site& site, const std::vector<std::size_t>& mains, const std::string& id_field,
                  const std::vector<bool>& allowed) {
    Column ids(site.buildings.size());
    for (const std::string& field : id_fields(site, id_field)) {
        const Column values = values_of(site, field, allowed);
        const std::vector<bool> repeats = find_repeats(site, mains, values);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (ids[i].empty() && !repeats[i]) {
                ids[i] = values[i];
            }
        }
    }
    return ids;
}

}  // namespace

bool is_allowed(const Site& site, const std::string& field, const std::vector<bool>& allowed) {
    const std::vector<std::string>& names = site.attributes.names();
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        if (!allowed[i] && lower(names[i]) == lower(field)) {
            return false;
        }
    }
    return true;
}

std::vector<std::size_t> main_features(const Site& site) {
    const Column names = values_of(site, "name", {});
    const auto rank = [&](std::size_t i) {
        return std::tuple(site.buildings[i].is_part, names[i].empty(), i);
    };
    std::vector<std::size_t> mains(site.buildings.size());
    for (std::size_t i = 0; i < mains.size(); ++i) {
        const std::size_t whole = site.buildings[i].group_id;
        if (whole == i || rank(i) < rank(mains[whole])) {
            mains[whole] = i;
        }
    }
    for (std::size_t i = 0; i < mains.size(); ++i) {
        mains[i] = mains[site.buildings[i].group_id];
    }
    return mains;
}

std::vector<std::string> building_addresses(const Site& site, const std::vector<bool>& allowed) {
    Column addresses = values_of(site, "address", allowed);
    const Column streets = values_of(site, "addr:street", allowed);
    const Column numbers = values_of(site, "addr:housenumber", allowed);
    for (std::size_t i = 0; i < addresses.size(); ++i) {
        if (addresses[i].empty() && !streets[i].empty() && !numbers[i].empty()) {
            addresses[i] = streets[i] + " " + numbers[i];
        }
    }
    if (is_allowed(site, "addr:street", allowed) && is_allowed(site, "name", allowed)) {
        for (const auto& [building, address] : site.study_inputs.addresses) {
            addresses[building] = addresses[building].empty() ? address : addresses[building];
        }
    }
    return addresses;
}

std::vector<std::string> building_names(const Site& site, const std::string& id_field,
                                        const std::vector<bool>& allowed) {
    const std::vector<std::size_t> mains = main_features(site);
    Column own_names = values_of(site, "name", allowed);
    const Column addresses = id_field.empty() ? building_addresses(site, allowed) : Column(own_names.size());
    for (std::size_t i = 0; i < own_names.size(); ++i) {
        own_names[i] = own_names[i].empty() ? addresses[i] : own_names[i];
    }
    const Column ids = unique_ids(site, mains, id_field, allowed);
    std::unordered_map<std::string_view, std::size_t> parts_so_far;
    Column names = own_names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string& whole_name = own_names[mains[i]];
        if (site.buildings[i].is_part && mains[i] != i && !whole_name.empty() &&
            (names[i].empty() || names[i] == whole_name)) {
            names[i] = fmt::format("{}, part {}", whole_name, ++parts_so_far[whole_name]);
        } else if (names[i].empty()) {
            names[i] = ids[i].empty() ? fmt::format("Building {}", site.shown_index(i)) : ids[i];
        }
    }
    name_altered_buildings(site, names);
    const std::vector<bool> repeats = find_repeats(site, mains, names);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (repeats[i]) {
            names[i] += fmt::format(" (#{})", site.shown_index(i));
        }
    }
    return names;
}

std::string describe_proposal(const Site& site) {
    std::map<Phase, std::set<std::size_t>> groups;
    for (const Building& building : site.buildings) {
        if (building.phase != Phase::lasting && !building.footprint.empty()) {
            groups[building.phase].insert(building.group_id);
        }
    }
    const std::size_t replaced = groups[Phase::replaced].size();
    if (groups[Phase::proposed].empty()) {
        return counted(replaced, "building") + " demolished";
    }
    return counted(groups[Phase::proposed].size(), "building") +
           (replaced == 0 ? "" : ", in place of " + grouped(replaced));
}

}  // namespace sunfield
