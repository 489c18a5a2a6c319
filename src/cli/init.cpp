#include <filesystem>

#include "cli/command.h"
#include "sunfield/error.h"

namespace sunfield::cli {

Command init_command() {
    return {"init", "Write a commented site file to edit",
            "  sunfield init buildings.shp --look clay -o site.toml",
            with_project_options({{"-o,--output", "FILE", "Site file to write; site.toml by default"},
                                  {"--force", "", "Overwrite the site file if it exists"}},
                                 true),
            [](const Arguments& arguments, Terminal& terminal) {
                const std::string output =
                    arguments.has("--output") ? arguments.one("--output") : "site.toml";
                if (std::error_code missing;
                    std::filesystem::exists(output, missing) && !arguments.has("--force")) {
                    throw InputError(
                        output + ": this file exists. Choose another name, or add --force to replace it.");
                }
                open_project(arguments, terminal).write_site_file(output);
                terminal.note("Wrote " + output);
            }};
}

}  // namespace sunfield::cli
