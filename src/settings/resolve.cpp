#include "settings/resolve.h"

#include <algorithm>
#include <array>

#include "core/fail.h"

namespace sunfield {

const Setting& find_setting(std::string_view name) {
    const std::vector<Setting>& table = setting_table();
    const auto found = std::ranges::find(table, lower(trim(name)), &Setting::name);
    if (found == table.end()) {
        std::vector<std::string> names(table.size());
        std::ranges::transform(table, names.begin(), &Setting::name);
        refuse("there is no setting {}. Did you mean {}? `sunfield settings` lists them all.",
               in_quotes(name), nearest_word(name, names));
    }
    return *found;
}

void assign(Settings& settings, const Assignment& assignment) {
    const Setting& setting = find_setting(assignment.key);
    try {
        setting.parse(settings, assignment.value);
    } catch (const InputError& expected) {
        refuse("{} is {}, but must be {}.", setting.name, in_quotes(assignment.value), expected.what());
    }
}

const Assignments& bundle(Quality quality) {
    static const std::array<Assignments, 3> bundles{{
        {{"render.samples", "1"},
         {"shadows.map_size", "2048"},
         {"shadows.cascades", "3"},
         {"shadows.softness", "0"},
         {"occlusion.method", "cheap"},
         {"occlusion.wall", "0.1"},
         {"terrain.triangle", "14"},
         {"grass.budget", "80000"},
         {"trees.detail", "0.4"},
         {"water.reflections", "0.35"},
         {"outlines.strength", "0"}},
        {},
        {{"render.samples", "32"},
         {"shadows.map_size", "4096"},
         {"shadows.softness", "0"},
         {"shadows.penumbra", "true"},
         {"terrain.triangle", "5"},
         {"grass.budget", "600000"},
         {"trees.detail", "1.5"}},
    }};
    return bundles.at(static_cast<std::size_t>(quality));
}

const Assignments& bundle(Look look) {
    static const std::array<Assignments, 2> bundles{{
        {},
        {{"buildings.color", "#f0eeea"},
         {"buildings.roof_color", "#f0eeea"},
         {"buildings.variation", "0"},
         {"buildings.roughness", "1"},
         {"ground.color", "#dcdad6"},
         {"ground.street_color", "#dcdad6"},
         {"ground.variation", "0"},
         {"outlines.strength", "0.5"}},
    }};
    return bundles.at(static_cast<std::size_t>(look));
}

std::vector<std::string> files_named(const Assignments& chosen) {
    std::vector<std::string> files;
    for (const Assignment& assignment : chosen) {
        if (find_setting(assignment.key).type == ValueType::file && !trim(assignment.value).empty()) {
            files.emplace_back(trim(assignment.value));
        }
    }
    return files;
}

Settings resolve(const Assignments& chosen) {
    const auto apply = [](Settings& settings, const Assignments& assignments) {
        for (const Assignment& assignment : assignments) {
            assign(settings, assignment);
        }
    };
    Settings named;
    apply(named, chosen);
    Settings settings;
    apply(settings, bundle(named.quality));
    apply(settings, bundle(named.look));
    apply(settings, chosen);
    return settings;
}

}  // namespace sunfield
