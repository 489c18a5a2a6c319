#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.h"
#include "settings/values.h"

namespace sunfield {

/// The stages of work, each of which uses the results of those before it that it needs. `pipeline/` redoes a
/// stage only when something that it depends on has changed.
enum class Stage {
    import,  ///< Reading the files, and meshing.
    study,
    style,  ///< Choosing the colours, legend and labels that stand for data or for a study's result.
    frame,  ///< Drawing a picture, or writing a file.
};

enum class ValueType { flag, whole, number, text, choice, color, size, point, place, circle, interval, file };

/// One row of the settings table. Site files, `--set` and the reference page all come from these rows.
struct Setting {
    std::string name;
    ValueType type = ValueType::text;
    std::string unit;
    Range range;
    std::vector<std::string> choices;
    Stage stage = Stage::frame;  ///< The earliest stage that reads the setting.
    std::string help;
    std::function<void(Settings&, std::string_view)> parse;
    std::function<std::string(const Settings&)> toml;  ///< Returns the value as a site file spells it.
    std::function<std::string(const Settings&)> text;  ///< Returns the value as `parse` and `--set` take it.
    /// Whether studies read it as well, although it is applied at once in pictures and viewers.
    bool is_read_by_studies = false;

    /// Tells whether a change to the setting makes that stage's result stale. A style does not depend on a
    /// study, nor a study on a style.
    [[nodiscard]] bool affects(Stage other) const {
        return stage == Stage::import || stage == other || other == Stage::frame ||
               (other == Stage::study && is_read_by_studies);
    }
};

[[nodiscard]] const std::vector<Setting>& setting_table();

/// Returns the spellings of HeightUnit's values, which the inputs of a site file use too.
[[nodiscard]] const std::vector<std::string>& height_unit_names();

}  // namespace sunfield
