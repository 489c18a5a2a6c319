#include "cli/command.h"

namespace sunfield::cli {

Command view_command() {
    return {"view", "Walk around a site in a window",
            "  sunfield view buildings.geojson elevation.tif\n"
            "  sunfield view site.toml      (it reloads when the file changes)\n"
            "  sunfield view                (then drop files on the window)",
            with_project_options({}, true),
            [](const Arguments& arguments, Terminal& terminal) { open_project(arguments, terminal).view(); }};
}

}  // namespace sunfield::cli
