#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/table.h"

namespace sunfield {

struct Assignment {
    std::string key;
    std::string value;

    bool operator==(const Assignment&) const = default;
};
using Assignments = std::vector<Assignment>;

[[nodiscard]] Assignments operator+(Assignments first, const Assignments& later);

/// Returns whether any of the assignments sets `key`.
[[nodiscard]] bool assigns(const Assignments& assignments, std::string_view key);

/// Appends `assignment`, under the table's spelling of its key, and removes any other assignment to that
/// setting.
void replace(Assignments& all, const Assignment& assignment);

/// Returns the setting with this name. For an unknown name, it throws an InputError that suggests the
/// nearest.
[[nodiscard]] const Setting& find_setting(std::string_view name);

/// Parses a value into its setting. Throws InputError for an unknown key or an invalid value.
void assign(Settings& settings, const Assignment& assignment);

/// These return the assignments that a quality or a look stands for.
[[nodiscard]] const Assignments& bundle(Quality quality);
[[nodiscard]] const Assignments& bundle(Look look);

/// Tells whether any of the assignments places or aims the camera.
[[nodiscard]] bool aims_camera(const Assignments& assignments);

/// Returns assignments that undo any placing of the camera, and leave only its framing.
[[nodiscard]] Assignments automatic_camera();

/// Returns the last assignment to each setting, in the table's order and spelled as in a site file.
[[nodiscard]] Assignments as_toml(const Assignments& chosen);

/// Returns the paths of the files that the chosen settings name.
[[nodiscard]] std::vector<std::string> files_named(const Assignments& chosen);

/// Returns the settings that result from applying, in order: the defaults, the chosen quality's bundle, the
/// chosen look's bundle, and `chosen` itself.
[[nodiscard]] Settings resolve(const Assignments& chosen);

}  // namespace sunfield
