#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "json/json.h"

namespace sunfield::cli {
namespace {

std::string land_text(const Summary& summary) {
    std::string text;
    if (const std::string cover = describe_cover(summary.cover); !cover.empty()) {
        text += fmt::format("Land cover   {}\n", cover);
    }
    if (summary.trees.count > 0) {
        text += fmt::format("Trees        {}; up to {:.1f} m\n", describe_trees(summary.trees),
                            summary.trees.max_height_m);
    }
    for (const std::string& credit : summary.credits) {
        text += fmt::format("Credit       {}\n", credit);
    }
    return text;
}

std::string buildings_text(const BuildingSummary& buildings) {
    std::vector<std::string> names = buildings.attributes;
    if (constexpr std::size_t most = 20; names.size() > most) {
        names.resize(most);
        names.push_back(fmt::format("and {} more (--json lists them)", buildings.attributes.size() - most));
    }
    return printable(
        fmt::format("Buildings    {}\n"
                    "Footprints   {:.0f} m2\n"
                    "Volume       {:.0f} m3\n"
                    "Tallest      {:.1f} m\n"
                    "Heights      {}\n"
                    "Repaired     {}\n"
                    "Skipped      {}\n"
                    "Duplicates   {} drawn once\n"
                    "Outlines     {} replaced by their parts\n"
                    "Roofs        {} shaped, of which {} drawn flat\n"
                    "Hidden       {}\n"
                    "Attributes   {}\n",
                    buildings.count, buildings.footprint_area_m2, buildings.volume_m3, buildings.max_height_m,
                    describe_heights(buildings), buildings.repaired, buildings.skipped, buildings.duplicates,
                    buildings.replaced_outlines, buildings.shaped_roofs, buildings.flattened_roofs,
                    buildings.hidden, fmt::join(names, ", ")));
}

std::string as_text(const Summary& summary) {
    std::string text = fmt::format(
        "Origin       {:.6f}, {:.6f} (latitude, longitude)\n"
        "Extent       {:.0f} m west to east, {:.0f} m south to north\n",
        summary.origin_lat, summary.origin_lon, summary.width_m, summary.depth_m);
    text += summary.buildings.count > 0 ? buildings_text(summary.buildings) : "Buildings    0\n";
    if (const std::optional<TerrainSummary>& terrain = summary.terrain) {
        text += fmt::format(
            "Terrain      {:.1f} to {:.1f} m, over {:.0f} by {:.0f} m in cells of {:.3g} m\n"
            "Voids        {} filled\n",
            terrain->min_m, terrain->max_m, terrain->width_m, terrain->depth_m, terrain->cell_m,
            terrain->voids_filled);
        if (summary.buildings.count > 0) {
            text += fmt::format("On slopes    {} raised, {} partly buried\n",
                                summary.buildings.raised_heights, summary.buildings.buried);
        }
    }
    return text;
}

std::string describe(const std::vector<Attribute>& attributes, bool json) {
    Json object = Json::object();
    std::string text;
    for (const Attribute& attribute : attributes) {
        object[attribute.name] = attribute.value;
        text += fmt::format("{}: {}\n", attribute.name, attribute.value);
    }
    return json ? json_text(object) : printable(text);
}

}  // namespace

Command info_command() {
    return {"info", "Say what the inputs hold, and what was done to them",
            "  sunfield info buildings.geojson\n  sunfield info blocks.shp --height-field ROOF --height-unit "
            "ft --json",
            with_project_options(
                {{"--json", "", "Print the information as JSON"},
                 {"--building", "INDEX", "Print the attributes of one building, numbered as by --pass id"}},
                false),
            [](const Arguments& arguments, Terminal& terminal) {
                Project project = open_project(arguments, terminal);
                const bool json = arguments.has("--json");
                if (arguments.has("--building")) {
                    terminal.result(describe(project.attributes(arguments.count("--building")), json));
                } else {
                    terminal.result(json ? summary_json(project.summary())
                                         : as_text(project.summary()) + land_text(project.summary()));
                }
            }};
}

}  // namespace sunfield::cli
