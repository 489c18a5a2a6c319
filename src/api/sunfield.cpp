#include "sunfield/sunfield.h"

#include <array>

#include "core/output_file.h"
#include "decoration/regional_style.h"
#include "import/roles.h"
#include "settings/reference.h"
#include "settings/table.h"
#include "study/heat/thermal_materials.h"
#include "study/impact/rule.h"
#include "study/study_table.h"
#include "study/wind/wind_rule.h"

namespace sunfield {

std::string_view version() {
    return SUNFIELD_VERSION;
}

std::string settings_reference() {
    return reference_page();
}

void discard_unfinished_output() noexcept {
    remove_partial_file();
}

std::vector<SettingInfo> settings_list() {
    constexpr std::array types{"flag", "integer", "number", "text",   "choice",   "color",
                               "size", "point",   "place",  "circle", "interval", "file"};
    constexpr std::array stages{"import", "study", "style", "frame"};
    const Settings defaults;
    std::vector<SettingInfo> all;
    for (const Setting& setting : setting_table()) {
        const bool has_range = setting.range.min != setting.range.max;
        const Stage stage = setting.is_read_by_studies ? Stage::study : setting.stage;
        all.push_back({setting.name, types.at(static_cast<std::size_t>(setting.type)), setting.unit,
                       has_range ? std::optional(setting.range.min) : std::nullopt,
                       has_range ? std::optional(setting.range.max) : std::nullopt, setting.choices,
                       setting.text(defaults), stages.at(static_cast<std::size_t>(stage)), setting.help});
    }
    return all;
}

std::vector<StudyInfo> studies() {
    std::vector<StudyInfo> all;
    for (const StudyKind& kind : study_table()) {
        std::vector<StudyFlag> flags = kind.flags;
        flags.insert(flags.end(), common_study_flags().begin(), common_study_flags().end());
        all.push_back({kind.name, kind.summary, kind.example, kind.extensions(), flags});
    }
    return all;
}

std::vector<std::string> input_roles() {
    return role_names();
}

std::string wind_rules(std::string_view name) {
    return describe_wind_rules(name);
}

std::string heat_materials() {
    return std::string(heat_source("materials.toml"));
}

std::string regional_styles() {
    return std::string(style_source("regions.toml"));
}

std::string sunlight_rules(std::string_view name) {
    return describe_rules(name);
}

}  // namespace sunfield
