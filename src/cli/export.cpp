#include "cli/command.h"

namespace sunfield::cli {

Command export_command() {
    return {"export", "Write a site as one web page, as glTF, or as footprints with their heights",
            "  sunfield export buildings.geojson -o site.html\n"
            "  sunfield export site.toml --title 'Harbour quarter' --attributes name,use -o harbour.html\n"
            "  sunfield export site.toml -o site.glb\n"
            "  sunfield export city.osm.pbf -o buildings.gpkg",
            with_project_options(
                {{"-o,--output", "FILE",
                  "File to write: a web page that works offline (.html), a 3D model (.glb), or footprints "
                  "(.gpkg, .geojson)",
                  Option::Use::required},
                 {"--attributes", "NAMES",
                  "Building attributes to include: all (default), none, or a list such as name,use"}},
                true),
            [](const Arguments& arguments, Terminal& terminal) {
                Project project = open_project(arguments, terminal);
                if (arguments.has("--attributes")) {
                    project.set("export.attributes", arguments.one("--attributes"));
                }
                project.export_to(arguments.one("--output"));
                terminal.note("Wrote " + arguments.one("--output"));
            }};
}

}  // namespace sunfield::cli
