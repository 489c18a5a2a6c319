#include "sunfield/flags.h"

#include <algorithm>

#include "core/fail.h"

namespace sunfield {
namespace {

/// Tells whether the value of --camera names a view of the site file, and not a kind of framing.
bool names_view(const std::string& camera) {
    try {
        Project().set("camera.framing", camera);
        return false;
    } catch (const InputError&) {
        return true;
    }
}

void set_camera(Project& project, const std::string& camera) {
    if (names_view(camera)) {
        project.set("camera.view", camera);
        return;
    }
    // A site file's own camera would overrule the framing.
    for (const char* name : {"position", "target", "bearing", "pitch", "distance", "fov", "width", "shift",
                             "at", "look_at", "lens"}) {
        project.set(std::string("camera.") + name, "auto");
    }
    project.set("camera.zoom", "1");
    project.set("camera.framing", camera);
}

void set_sun(Project& project, const std::string& angles) {
    const std::size_t comma = angles.find(',');
    if (comma == std::string::npos) {
        refuse("--sun takes AZIMUTH,ALTITUDE in degrees, such as --sun 225,35.");
    }
    project.set("sun.azimuth", angles.substr(0, comma));
    project.set("sun.altitude", angles.substr(comma + 1));
}

/// Sets rules, which may be names or a file. A study may have a setting of its own for them.
void set_rule(Project& project, const std::string& rule, std::string_view kind) {
    for (const StudyInfo& study : studies()) {
        if (const auto flag = std::ranges::find(study.flags, "--rule", &Flag::flag);
            study.name == kind && flag != study.flags.end() && flag->setting != "study.rule") {
            project.set(flag->setting, rule);
            return;
        }
    }
    const bool is_file = rule.find_first_of("./") != std::string::npos && rule.find(',') == std::string::npos;
    project.set("study.rule", is_file ? "" : rule);
    project.set("study.rule_file", is_file ? rule : "");
}

void set_flag(Project& project, const Flag& flag, std::string value, std::string_view work) {
    if (flag.flag == "--scale" && value.starts_with("1:")) {
        std::erase(value.erase(0, 2), ',');
    }
    if (flag.flag == "--camera") {
        set_camera(project, value);
    } else if (flag.flag == "--sun") {
        set_sun(project, value);
    } else if (flag.flag != "--rule") {
        project.set(flag.setting, value);
    } else if (!value.empty()) {
        set_rule(project, value, work);
    }
}

}  // namespace

std::vector<Flag> picture_flags() {
    return {
        {"--sun", "AZIMUTH,ALTITUDE", "sun.azimuth",
         "Place the sun by hand, in degrees: clockwise from north, and above the horizon"},
        {"--time", "TIME", "sun.time",
         "Date and time, such as 2026-06-21T15:00: true solar time unless it has an offset or --tz"},
        {"--tz", "ZONE", "sun.zone", "Time zone, such as Europe/Zurich, which makes --time local clock time"},
        {"--elapsed", "SECONDS", "elapsed",
         "Animation time of the wind, the waves, the clouds and the light band"},
        {"--size", "WxH", "picture.size",
         "Picture size in pixels: 1920x1080 by default, at most 16384 a side"},
        {"--camera", "VIEW", "camera.framing",
         "Kind of view: aerial (default), street, lawn, top, which is a plan with north up, or the name of a "
         "[[view]]"},
        {"--look", "LOOK", "look", "Visual style: day (default), night, neon or clay"},
        {"--quality", "LEVEL", "quality", "Picture quality: fast, balanced (default) or best"},
        {"--pass", "PASS", "pass",
         "Render pass to write: color (default), shadow, height, normal, id or layers"},
        {"--color-by", "FIELD", "style.color_by",
         "Colour the buildings by an attribute field, with a legend"},
        {"--title", "TEXT", "caption.title",
         "Add a caption with this title, the time, a north arrow and credits"},
        {"--transparent", "WHAT", "picture.transparent",
         "Make the background transparent: sky, or ground, which also removes the ground but keeps its "
         "shadows"},
        {"--duration", "SECONDS", "film.duration", "Length of a film: 10 seconds by default"},
        {"--fps", "N", "film.fps", "Frame rate of a film: 30 frames per second by default"},
        {"--until", "TIME", "film.until",
         "Make a time-lapse film that ends at this time, such as 22:00 or 2026-12-21"},
        {"--years", "FIRST..LAST", "history.years",
         "Make a film in which dated buildings rise through these years, such as 1950..2014"},
        {"--orbit", "", "film.orbit", "Make a film's camera circle the site once"},
    };
}

std::vector<Flag> import_flags() {
    return {
        {"--only", "OPTION", "proposal.option", "Draw or study only this design option, or existing"},
        {"--around", "LAT,LON,METRES", "site.around", "Read only the buildings and terrain in this circle"},
        {"--crs", "CRS", "import.crs", "Coordinate system of a file that names none, such as EPSG:2056"},
        {"--layer", "NAME", "import.layer", "Layer to read from a file that holds several"},
        {"--encoding", "NAME", "import.encoding",
         "Code page of text that is not Unicode, such as windows-1252"},
        {"--height-field", "NAME", "import.height_field",
         "Attribute field that holds the buildings' heights"},
        {"--year-field", "NAME", "import.year_field",
         "Attribute field that holds the buildings' years of construction"},
        {"--year", "YEAR", "history.year",
         "Take the site as it stood in this year, by the dates of its buildings"},
        {"--height-unit", "UNIT", "import.height_unit",
         "Unit of the buildings' heights: m, cm, mm, ft, in or levels"},
    };
}

std::vector<Flag> growth_flags() {
    return {
        {"--from", "YEAR", "growth.from",
         "First year. Buildings of later years are left out, which makes a hindcast"},
        {"--to", "YEAR", "growth.to", "Last year"},
        {"--land", "HECTARES", "growth.land",
         "Demand for new plots and streets over the whole period; by default the past trend"},
        {"--floor-area", "M2", "growth.floor_area", "Demand for added floor area, in place of --land"},
        {"--sprawl", "SHARE", "growth.sprawl",
         "From 0, which fills gaps and edges first, to 1, which leaps into open country"},
        {"--max-height", "METRES", "growth.max_height", "Height to build and rebuild to, outside the zones"},
        {"--rebuilding", "SHARE", "growth.rebuilding",
         "Share of the added floor that comes from rebuilding, where heights allow it"},
        {"--seed", "N", "growth.seed", "Deal another future"},
    };
}

std::vector<Flag> study_flags() {
    std::vector<Flag> flags;
    for (const StudyInfo& study : studies()) {
        std::ranges::copy_if(study.flags, std::back_inserter(flags), [&](const Flag& flag) {
            return std::ranges::count(flags, flag.flag, &Flag::flag) == 0;
        });
    }
    std::ranges::sort(flags, {}, &Flag::flag);
    return flags;
}

std::vector<Flag> flags_of(std::string_view work) {
    std::vector<Flag> all = picture_flags();
    std::ranges::copy(import_flags(), std::back_inserter(all));
    if (!work.empty()) {
        std::ranges::copy(work == "grow" ? growth_flags() : study_flags(), std::back_inserter(all));
    }
    return all;
}

void set_flags(Project& project, const std::map<std::string, std::string>& given, std::string_view work) {
    if (given.contains("--time")) {
        // A site file's own sun would overrule the time.
        project.set("sun.azimuth", "auto");
        project.set("sun.altitude", "auto");
    }
    for (const Flag& flag : flags_of(work)) {
        if (const auto found = given.find(flag.flag); found != given.end()) {
            set_flag(project, flag, found->second, work);
        }
    }
}

}  // namespace sunfield
