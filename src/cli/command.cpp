#include "cli/command.h"

#include <charconv>
#include <sstream>

#include "sunfield/error.h"

namespace sunfield::cli {
namespace {

std::pair<std::string, std::string> split_once(const std::string& text, char separator, const char* usage) {
    const std::size_t at = text.find(separator);
    if (at == std::string::npos) {
        throw InputError(usage);
    }
    return {text.substr(0, at), text.substr(at + 1)};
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
        {"INPUT", "FILE", "A site file, footprints, a 3D model, LiDAR, elevations or weather, or ROLE=FILE",
         Option::Use::repeated});
    if (draws) {
        for (const Flag& flag : picture_flags()) {
            own.push_back({flag.flag, flag.value, flag.help});
        }
    }
    own.push_back(
        {"--option", "NAME=FILE",
         "A design option to compare with the existing site: footprints, a model, a site file, "
         "trees=FILE, cover=FILE, for heat swap=OLD=NEW, or for growth ROLE=FILE or growth.KEY=VALUE",
         Option::Use::repeated});
    for (const Flag& flag : import_flags()) {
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

Project open_project(const Arguments& arguments, Terminal& terminal, std::string_view work) {
    Project project(&terminal);
    for (const std::string& input : arguments.all("INPUT")) {
        project.add(input);
    }
    for (const std::string& option : arguments.all("--option")) {
        const auto [name, file] =
            split_once(option, '=', "--option takes NAME=FILE, such as --option A=tower.geojson.");
        project.add_option(name, file);
    }
    std::map<std::string, std::string> flags;
    for (const auto& [name, values] : arguments.given) {
        flags[name] = values.empty() ? "" : values.back();
    }
    set_flags(project, flags, work);
    for (const std::string& assignment : arguments.all("--set")) {
        const auto [key, value] =
            split_once(assignment, '=', "--set takes KEY=VALUE, such as --set camera.bearing=90.");
        project.set(key, value);
    }
    return project;
}

}  // namespace sunfield::cli
