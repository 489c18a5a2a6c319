#include "cli/command.h"

namespace sunfield::cli {

Command render_command() {
    return {
        "render", "Draw a sunlit picture of a site",
        "  sunfield render buildings.geojson -o city.png\n"
        "  sunfield render buildings.gpkg --time 2026-06-21T18:30 --tz Europe/Zurich -o evening.jpg\n"
        "  sunfield render site.toml --camera top --pass shadow -o shadows.tif",
        with_project_options(
            {{"-o,--output", "FILE", "The picture: .png, .jpg, .exr or .tif", Option::Use::required}}, true),
        [](const Arguments& arguments, Terminal& terminal) {
            open_project(arguments, terminal).render(arguments.one("--output"));
            terminal.note("Wrote " + arguments.one("--output"));
        }};
}

}  // namespace sunfield::cli
