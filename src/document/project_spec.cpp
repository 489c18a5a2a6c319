#include "document/project_spec.h"

#include "document/input_keys.h"

namespace sunfield {

namespace fs = std::filesystem;

namespace {

template <class Wanted>
std::vector<Wanted> those_of(const auto& sources) {
    std::vector<Wanted> found;
    for (const auto& source : sources) {
        if (const Wanted* wanted = std::get_if<Wanted>(&source)) {
            found.push_back(*wanted);
        }
    }
    return found;
}

}  // namespace

void ProjectSpec::add(std::string_view argument) {
    const std::size_t equals = argument.find('=');
    std::error_code missing;
    if (equals != std::string_view::npos && is_role(argument.substr(0, equals)) &&
        !fs::exists(argument, missing)) {
        add(Input{.path = argument.substr(equals + 1), .role = lower(argument.substr(0, equals))});
    } else if (is_site_file(argument)) {
        add_site_file(argument);
    } else {
        add(Input{.path = argument});
    }
}

void ProjectSpec::add(const Input& input) {
    check_input(input);
    merged_.inputs.push_back(input);
    sources_.emplace_back(input);
}

void ProjectSpec::add_site_file(const fs::path& path) {
    const SiteFile file = read_site_file(path);
    merged_.inputs.insert(merged_.inputs.end(), file.inputs.begin(), file.inputs.end());
    merged_.settings.insert(merged_.settings.end(), file.settings.begin(), file.settings.end());
    merged_.edits.insert(merged_.edits.end(), file.edits.begin(), file.edits.end());
    if (!file.keyframes.empty()) {
        merged_.keyframes = file.keyframes;
    }
    sources_.emplace_back(path);
}

void ProjectSpec::set(const Assignment& assignment) {
    Settings trial;
    assign(trial, assignment);
    replace(from_caller_, assignment);
}

ProjectSpec ProjectSpec::reread() const {
    ProjectSpec fresh;
    for (const auto& source : sources_) {
        if (const Input* input = std::get_if<Input>(&source)) {
            fresh.add(*input);
        } else {
            fresh.add_site_file(std::get<fs::path>(source));
        }
    }
    fresh.from_caller_ = from_caller_;
    return fresh;
}

SiteFile ProjectSpec::whole() const {
    SiteFile all = merged_;
    all.settings = chosen();
    return all;
}

Assignments ProjectSpec::chosen() const {
    return merged_.settings + from_caller_;
}

std::vector<fs::path> ProjectSpec::site_files() const {
    return those_of<fs::path>(sources_);
}

std::vector<Input> ProjectSpec::loose_inputs() const {
    return those_of<Input>(sources_);
}

std::vector<fs::path> ProjectSpec::files() const {
    std::vector<fs::path> all = site_files();
    for (const Input& input : merged_.inputs) {
        if (!input.features) {
            all.push_back(input.path);
        }
    }
    for (const std::string& name : files_named(chosen())) {
        all.emplace_back(name);
    }
    return all;
}

}  // namespace sunfield
