#include <fmt/format.h>

#include "cli/command.h"
#include "cli/json.h"

namespace sunfield::cli {
namespace {

std::string as_json(const Summary& summary) {
    const BuildingSummary& buildings = summary.buildings;
    Json fields = Json::array();
    for (const HeightFieldUse& use : buildings.height_fields) {
        fields.push_back({{"field", use.field}, {"unit", use.unit}, {"count", use.count}});
    }
    return json_text(
        {{"origin", {{"lat", summary.origin_lat}, {"lon", summary.origin_lon}}},
         {"extent", {{"width_m", summary.width_m}, {"depth_m", summary.depth_m}}},
         {"buildings",
          {{"count", buildings.count},
           {"footprint_area_m2", buildings.footprint_area_m2},
           {"volume_m3", buildings.volume_m3},
           {"max_height_m", buildings.max_height_m},
           {"height_field", buildings.height_fields.empty() ? "" : buildings.height_fields.front().field},
           {"height_fields", fields},
           {"guessed_heights", buildings.guessed_heights},
           {"repaired", buildings.repaired},
           {"skipped", buildings.skipped},
           {"duplicates", buildings.duplicates},
           {"replaced_outlines", buildings.replaced_outlines},
           {"attributes", buildings.attributes}}},
         {"terrain", nullptr},
         {"warnings", summary.warnings}});
}

std::string as_text(const Summary& summary) {
    const BuildingSummary& buildings = summary.buildings;
    std::vector<std::string> names = buildings.attributes;
    if (constexpr std::size_t most = 20; names.size() > most) {
        names.resize(most);
        names.push_back(fmt::format("and {} more (--json lists them)", buildings.attributes.size() - most));
    }
    return printable(
        fmt::format("Origin       {:.6f}, {:.6f} (latitude, longitude)\n"
                    "Extent       {:.0f} m west to east, {:.0f} m south to north\n"
                    "Buildings    {}\n"
                    "Footprints   {:.0f} m2\n"
                    "Volume       {:.0f} m3\n"
                    "Tallest      {:.1f} m\n"
                    "Heights      {}\n"
                    "Repaired     {}\n"
                    "Skipped      {}\n"
                    "Duplicates   {} drawn once\n"
                    "Outlines     {} replaced by their parts\n"
                    "Attributes   {}\n",
                    summary.origin_lat, summary.origin_lon, summary.width_m, summary.depth_m, buildings.count,
                    buildings.footprint_area_m2, buildings.volume_m3, buildings.max_height_m,
                    describe_heights(buildings), buildings.repaired, buildings.skipped, buildings.duplicates,
                    buildings.replaced_outlines, fmt::join(names, ", ")));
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
                {{"--json", "", "Print JSON"},
                 {"--building", "INDEX", "Print the attributes of one building, numbered as by --pass id"}},
                false),
            [](const Arguments& arguments, Terminal& terminal) {
                Project project = open_project(arguments, terminal);
                const bool json = arguments.has("--json");
                if (arguments.has("--building")) {
                    terminal.result(describe(project.attributes(arguments.count("--building")), json));
                } else {
                    terminal.result(json ? as_json(project.summary()) : as_text(project.summary()));
                }
            }};
}

}  // namespace sunfield::cli
