#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/json.h"
#include "sunfield/sunfield.h"

namespace sunfield::cli {

namespace {

std::string settings_json() {
    const auto limit = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    Json all = Json::array();
    for (const SettingInfo& setting : settings_list()) {
        all.push_back({{"name", setting.name},
                       {"type", setting.type},
                       {"unit", setting.unit},
                       {"minimum", limit(setting.minimum)},
                       {"maximum", limit(setting.maximum)},
                       {"choices", setting.choices},
                       {"default", setting.default_value},
                       {"stage", setting.stage},
                       {"help", setting.help}});
    }
    return json_text(all);
}

}  // namespace

Command settings_command() {
    return {"settings",
            "List every setting, with its default and range",
            "  sunfield settings | grep camera",
            {{"--json", "", "Print the list as JSON"}},
            [](const Arguments& arguments, Terminal& terminal) {
                terminal.result(arguments.has("--json") ? settings_json() : settings_reference());
            }};
}

}  // namespace sunfield::cli
