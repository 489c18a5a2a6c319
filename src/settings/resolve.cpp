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

Assignments operator+(Assignments first, const Assignments& later) {
    first.insert(first.end(), later.begin(), later.end());
    return first;
}

bool assigns(const Assignments& assignments, std::string_view key) {
    return std::ranges::find(assignments, key, &Assignment::key) != assignments.end();
}

void replace(Assignments& all, const Assignment& assignment) {
    const Assignment named{find_setting(assignment.key).name, assignment.value};
    std::erase_if(all, [&](const Assignment& old) { return old.key == named.key; });
    all.push_back(named);
}

const Assignments& bundle(Quality quality) {
    static const std::array<Assignments, 3> bundles{{
        {{"render.samples", "1"},
         {"shadows.map_size", "2048"},
         {"shadows.density", "1"},
         {"buildings.error", "0.6"},
         {"buildings.plain_beyond", "6"},
         {"render.shortcuts", "true"},
         {"shadows.cascades", "3"},
         {"shadows.softness", "0"},
         {"occlusion.method", "cheap"},
         {"occlusion.wall", "0.1"},
         {"terrain.triangle", "14"},
         {"grass.budget", "80000"},
         {"trees.detail", "0.4"},
         {"water.reflections", "0.35"},
         {"facades.reflections", "0"},
         {"clouds.resolution", "0.3"},
         {"outlines.strength", "0"}},
        {},
        {{"render.samples", "32"},
         {"shadows.map_size", "4096"},
         {"shadows.density", "0"},
         {"buildings.error", "0"},
         {"shadows.softness", "0"},
         {"shadows.penumbra", "true"},
         {"occlusion.coarse", "false"},
         {"occlusion.bounce", "48"},
         {"facades.reflections", "1"},
         {"clouds.resolution", "1"},
         {"terrain.triangle", "5"},
         {"grass.budget", "600000"},
         {"trees.detail", "1.5"}},
    }};
    return bundles.at(static_cast<std::size_t>(quality));
}

const Assignments& bundle(Look look) {
    static const std::array<Assignments, 4> bundles{{
        {},
        {{"sky.night", "true"}, {"outlines.strength", "0"}},
        {{"sky.night", "true"},
         {"sky.intensity", "0.7"},
         {"decoration.enabled", "false"},
         {"buildings.color", "#4a6a9c"},
         {"buildings.roof_color", "#4a6a9c"},
         {"roofs.color", "#4a6a9c"},
         {"buildings.variation", "0"},
         {"buildings.own_colors", "false"},
         {"ground.color", "#5a78c0"},
         {"ground.street_color", "#6888d8"},
         {"layers.grass.color", "#4c64a8"},
         {"layers.soil.color", "#4c64a8"},
         {"layers.rock.color", "#6888d8"},
         {"layers.sand.color", "#6888d8"},
         {"layers.paving.color", "#6888d8"},
         {"trees.broadleaf_color", "#3f7aa8"},
         {"trees.conifer_color", "#33608f"},
         {"top_glow.enabled", "true"},
         {"top_glow.color", "#38c4ff"},
         {"top_glow.strength", "1.3"},
         {"top_glow.fading", "3"},
         {"glow.roofs", "0.025"},
         {"bottom_glow.enabled", "true"},
         {"bottom_glow.color", "#3a4cff"},
         {"bottom_glow.strength", "0.4"},
         {"band.enabled", "true"},
         {"band.strength", "2.5"},
         {"band.width", "0.025"},
         {"band.speed", "0.4"},
         {"band.min_height", "90"},
         {"elapsed", "1.4"},
         {"lights.window_color", "#66b8ff"},
         {"lights.windows", "0.4"},
         {"lights.streets", "0"},
         {"lights.roads", "1.2"},
         {"lights.road_color", "#ffb85c"},
         {"edges.strength", "0"},
         {"outlines.strength", "0"}},
        {{"buildings.color", "#f0eeea"},
         {"buildings.roof_color", "#f0eeea"},
         {"roofs.color", "#f0eeea"},
         {"buildings.variation", "0"},
         {"buildings.own_colors", "false"},
         {"facades.windows", "false"},
         {"decoration.enabled", "false"},
         {"lights.mode", "off"},
         {"buildings.roughness", "1"},
         {"ground.color", "#dcdad6"},
         {"ground.street_color", "#dcdad6"},
         {"ground.variation", "0"},
         {"outlines.strength", "0.5"}},
    }};
    return bundles.at(static_cast<std::size_t>(look));
}

Assignments as_toml(const Assignments& chosen) {
    const Settings settings = resolve(chosen);
    Assignments spelled;
    for (const Setting& setting : setting_table()) {
        if (assigns(chosen, setting.name)) {
            spelled.push_back({setting.name, setting.toml(settings)});
        }
    }
    return spelled;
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
    if (!named.style.color_by.empty()) {
        settings.picture.tone_map = ToneMap::neutral;  // Roofs must keep the legend's colours.
        settings.decoration.enabled = false;
    }
    apply(settings, chosen);
    return settings;
}

Assignments automatic_camera() {
    Assignments cleared{{"camera.zoom", "1"}};
    for (const char* name : {"position", "target", "bearing", "pitch", "distance", "fov", "width", "shift",
                             "at", "look_at", "lens"}) {
        cleared.push_back({std::string("camera.") + name, "auto"});
    }
    return cleared;
}

bool aims_camera(const Assignments& assignments) {
    const Settings chosen = resolve(assignments);
    return std::ranges::any_of(setting_table(), [&](const Setting& setting) {
        return setting.name.starts_with("camera.") && setting.name != "camera.framing" &&
               setting.toml(chosen) != setting.toml(Settings());
    });
}

}  // namespace sunfield
