#include "cli/command.h"

#include <array>
#include <charconv>
#include <sstream>

#include "sunfield/error.h"

namespace sunfield::cli {
namespace {

constexpr auto picture_flags = std::to_array<Shorthand>({
    {"--time", "TIME", "sun.time",
     "Date and time, such as 2026-06-21T15:00: true solar time unless it has an offset or --tz"},
    {"--tz", "ZONE", "sun.zone", "Time zone, such as Europe/Zurich, which makes --time local clock time"},
    {"--elapsed", "SECONDS", "elapsed",
     "Animation time of the wind, the waves, the clouds and the light band"},
    {"--size", "WxH", "picture.size", "Picture size in pixels: 1920x1080 by default, at most 16384 a side"},
    {"--camera", "VIEW", "camera.framing",
     "Kind of view: aerial (default), street, lawn, top, which is a plan with north up, or the name of a "
     "[[view]]"},
    {"--look", "LOOK", "look", "Visual style: day (default), night, neon or clay"},
    {"--quality", "LEVEL", "quality", "Picture quality: fast, balanced (default) or best"},
    {"--pass", "PASS", "pass", "Render pass to write: color (default), shadow, height, normal, id or layers"},
    {"--color-by", "FIELD", "style.color_by", "Colour the buildings by an attribute field, with a legend"},
    {"--title", "TEXT", "caption.title",
     "Add a caption with this title, the time, a north arrow and credits"},
    {"--transparent", "WHAT", "picture.transparent",
     "Make the background transparent: sky, or ground, which also removes the ground but keeps its shadows"},
    {"--duration", "SECONDS", "film.duration", "Length of a film: 10 seconds by default"},
    {"--fps", "N", "film.fps", "Frame rate of a film: 30 frames per second by default"},
    {"--until", "TIME", "film.until",
     "Make a time-lapse film that ends at this time, such as 22:00 or 2026-12-21"},
    {"--years", "FIRST..LAST", "history.years",
     "Make a film in which dated buildings rise through these years, such as 1950..2014"},
    {"--orbit", "", "film.orbit", "Make a film's camera circle the site once"},
});

constexpr auto import_flags = std::to_array<Shorthand>({
    {"--only", "OPTION", "proposal.option", "Draw or study only this design option, or existing"},
    {"--around", "LAT,LON,METRES", "site.around", "Read only the buildings and terrain in this circle"},
    {"--crs", "CRS", "import.crs", "Coordinate system of a file that names none, such as EPSG:2056"},
    {"--layer", "NAME", "import.layer", "Layer to read from a file that holds several"},
    {"--encoding", "NAME", "import.encoding", "Code page of text that is not Unicode, such as windows-1252"},
    {"--height-field", "NAME", "import.height_field", "Attribute field that holds the buildings' heights"},
    {"--year-field", "NAME", "import.year_field",
     "Attribute field that holds the buildings' years of construction"},
    {"--year", "YEAR", "history.year",
     "Take the site as it stood in this year, by the dates of its buildings"},
    {"--height-unit", "UNIT", "import.height_unit",
     "Unit of the buildings' heights: m, cm, mm, ft, in or levels"},
});

std::pair<std::string, std::string> split_once(const std::string& text, char separator, const char* usage) {
    const std::size_t at = text.find(separator);
    if (at == std::string::npos) {
        throw InputError(usage);
    }
    return {text.substr(0, at), text.substr(at + 1)};
}

/// Tells whether --camera names a view of the site file, and not a kind of framing.
bool names_view(const Arguments& arguments) {
    try {
        Project().set("camera.framing", arguments.one("--camera"));
        return false;
    } catch (const InputError&) {
        return arguments.has("--camera");
    }
}

/// Clears the settings of a site file that would otherwise overrule --time or --camera.
void clear_rivals(const Arguments& arguments, Project& project) {
    if (arguments.has("--time")) {
        project.set("sun.azimuth", "auto");
        project.set("sun.altitude", "auto");
    }
    if (arguments.has("--camera") && !names_view(arguments)) {
        for (const char* name : {"position", "target", "bearing", "pitch", "distance", "fov", "width",
                                 "shift", "at", "look_at", "lens"}) {
            project.set(std::string("camera.") + name, "auto");
        }
        project.set("camera.zoom", "1");
    }
}

}  // namespace

int Arguments::count(const std::string& name) const {
    const std::string text = one(name);
    int value = -1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr != end || value < 0) {
        throw InputError(name + " takes a whole number, zero or more.");
    }
    return value;
}

std::vector<Option> with_project_options(std::vector<Option> own, bool draws) {
    own.insert(
        own.begin(),
        {"INPUT", "FILE", "A site file, footprints or elevations in any format that GDAL reads, or ROLE=FILE",
         Option::Use::repeated});
    if (draws) {
        own.push_back({"--sun", "AZIMUTH,ALTITUDE",
                       "Place the sun by hand, in degrees: clockwise from north, and above the horizon"});
        for (const Shorthand& flag : picture_flags) {
            own.push_back({flag.flag, flag.value, flag.help});
        }
    }
    own.push_back(
        {"--option", "NAME=FILE",
         "A design option to compare with the existing site: footprints, a model, a site file, "
         "trees=FILE, cover=FILE, for heat swap=OLD=NEW, or for growth ROLE=FILE or growth.KEY=VALUE",
         Option::Use::repeated});
    for (const Shorthand& flag : import_flags) {
        own.push_back({flag.flag, flag.value, flag.help});
    }
    own.push_back(
        {"--set", "KEY=VALUE", "Change any setting; `sunfield settings` lists them", Option::Use::repeated});
    own.push_back(
        {"--progress", "FORMAT",
         "How to report progress: text (default), none, or json, which makes each message a line of JSON"});
    return own;
}

std::vector<Option> with_shard_options(std::vector<Option> own) {
    own.push_back(
        {"--shard", "K/N",
         "Split the work into N parts (shards) and do only the Kth, unless it is already finished"});
    own.push_back({"--merge", "N", "Merge the N finished parts of a --shard job, and write the outputs"});
    return own;
}

Shard shard_of(const Arguments& arguments) {
    constexpr const char* usage =
        "--shard takes K/N, such as 1/8 for the first of eight; then --merge 8 joins them.";
    if (arguments.has("--shard")) {
        Shard shard;
        char slash = 0;
        std::istringstream text(arguments.one("--shard"));
        if (!(text >> shard.number >> slash >> shard.count) || !text.eof() || slash != '/' ||
            shard.number < 1 || arguments.has("--merge")) {
            throw InputError(usage);
        }
        return shard;
    }
    return {0, arguments.has("--merge") ? arguments.count("--merge") : 0};
}

Project open_project(const Arguments& arguments, Terminal& terminal, std::span<const Shorthand> own) {
    Project project(&terminal);
    for (const std::string& input : arguments.all("INPUT")) {
        project.add(input);
    }
    for (const std::string& option : arguments.all("--option")) {
        const auto [name, file] =
            split_once(option, '=', "--option takes NAME=FILE, such as --option A=tower.geojson.");
        project.add_option(name, file);
    }
    clear_rivals(arguments, project);
    const auto apply = [&](const auto& flags) {
        for (const Shorthand& flag : flags) {
            if (arguments.has(flag.flag)) {
                const bool is_view = flag.flag == std::string_view("--camera") && names_view(arguments);
                project.set(is_view ? "camera.view" : flag.setting, arguments.one(flag.flag));
            }
        }
    };
    apply(picture_flags);
    apply(import_flags);
    apply(own);
    if (arguments.has("--sun")) {
        const auto [azimuth, altitude] = split_once(
            arguments.one("--sun"), ',', "--sun takes AZIMUTH,ALTITUDE in degrees, such as --sun 225,35.");
        project.set("sun.azimuth", azimuth);
        project.set("sun.altitude", altitude);
    }
    for (const std::string& assignment : arguments.all("--set")) {
        const auto [key, value] =
            split_once(assignment, '=', "--set takes KEY=VALUE, such as --set camera.bearing=90.");
        project.set(key, value);
    }
    return project;
}

}  // namespace sunfield::cli
