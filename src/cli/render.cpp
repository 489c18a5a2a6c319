#include "cli/command.h"

namespace sunfield::cli {

Command render_command() {
    return {
        "render", "Draw a picture or a film of a site",
        "  sunfield render buildings.geojson -o city.png\n"
        "  sunfield render buildings.gpkg --time 2026-06-21T18:30 --tz Europe/Zurich -o evening.jpg\n"
        "  sunfield render buildings.geojson --look neon --orbit -o neon.mp4\n"
        "  sunfield render buildings.geojson --time 2026-06-21T05:00 --until 22:00 -o day.mp4\n"
        "  sunfield render site.toml --camera top --pass shadow -o shadows.tif",
        with_project_options(
            with_shard_options(
                {{"-o,--output", "FILE",
                  "Picture (.png, .jpg, .exr, .tif) or film (.mp4, .webm, .gif, frames/%04d.png) to write",
                  Option::Use::required}}),
            true),
        [](const Arguments& arguments, Terminal& terminal) {
            open_project(arguments, terminal).render(arguments.one("--output"), shard_of(arguments));
            if (!arguments.has("--shard")) {
                terminal.note("Wrote " + arguments.one("--output"));
            }
        }};
}

}  // namespace sunfield::cli
