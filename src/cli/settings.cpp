#include "cli/command.h"
#include "sunfield/sunfield.h"

namespace sunfield::cli {

Command settings_command() {
    return {
        "settings",
        "List every setting, with its default and range",
        "  sunfield settings | grep camera",
        {},
        [](const Arguments& /*arguments*/, Terminal& terminal) { terminal.result(settings_reference()); }};
}

}  // namespace sunfield::cli
