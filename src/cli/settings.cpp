#include "cli/command.h"
#include "json/json.h"
#include "sunfield/sunfield.h"

namespace sunfield::cli {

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
