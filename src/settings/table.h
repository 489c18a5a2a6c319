#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.h"
#include "settings/values.h"

namespace sunfield {

/// The earliest stage of work that must be redone when a setting changes. Importing includes meshing.
enum class Stage { import, study, frame };

enum class ValueType { flag, whole, number, text, choice, color, size, point, place, circle, interval, file };

/// One row of the settings table. Site files, `--set` and the reference page all come from these rows.
struct Setting {
    std::string name;
    ValueType type = ValueType::text;
    std::string unit;
    Range range;
    std::vector<std::string> choices;
    Stage stage = Stage::frame;
    std::string help;
    std::function<void(Settings&, std::string_view)> parse;
    std::function<std::string(const Settings&)> toml;
};

[[nodiscard]] const std::vector<Setting>& setting_table();

/// Returns the spellings of HeightUnit's values, which the inputs of a site file use too.
[[nodiscard]] const std::vector<std::string>& height_unit_names();

}  // namespace sunfield
