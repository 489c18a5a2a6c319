#include "document/project_spec.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "document/design_options.h"
#include "document/input_keys.h"
#include "import/roles.h"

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

/// Returns the input that ROLE=PATH or a plain path names, or nothing for a site file.
std::optional<Input> input_named(std::string_view argument) {
    const std::size_t equals = argument.find('=');
    std::error_code missing;
    if (equals != std::string_view::npos && is_role(argument.substr(0, equals)) &&
        !fs::exists(argument, missing)) {
        return Input{.path = argument.substr(equals + 1), .role = lower(argument.substr(0, equals))};
    }
    return is_site_file(argument) ? std::nullopt : std::optional(Input{.path = argument});
}

void append(const auto& more, auto& items) {
    items.insert(items.end(), more.begin(), more.end());
}

/// Returns the value that the assignments last give a setting, or empty text.
std::string last_value(const Assignments& assignments, std::string_view key) {
    const auto found = std::find_if(assignments.rbegin(), assignments.rend(),
                                    [&](const Assignment& one) { return one.key == key; });
    return found == assignments.rend() ? "" : std::string(trim(found->value));
}

bool names_rule_file(std::string_view rule) {
    return rule.find_first_of("./") != std::string_view::npos;
}

}  // namespace

ProjectSpec ProjectSpec::of(SiteFile site) {
    ProjectSpec spec;
    spec.merged_ = site;
    spec.base_ = std::move(site);
    return spec;
}

void ProjectSpec::add(std::string_view argument) {
    if (const std::optional<Input> input = input_named(argument)) {
        add(*input);
    } else {
        add_site_file(argument);
    }
}

void ProjectSpec::add_option(const std::string& name, std::string_view argument) {
    if (constexpr std::string_view swap = "swap="; lower(argument).starts_with(swap) && argument != swap) {
        add_part({std::string(trim(name)),
                  {},
                  false,
                  {"proposal.swap", std::string(argument.substr(swap.size()))}});
        return;
    }
    if (const std::size_t equals = argument.find('=');
        lower(argument).starts_with("growth.") && equals != std::string_view::npos) {
        const Assignment setting{find_setting(argument.substr(0, equals)).name,
                                 std::string(argument.substr(equals + 1))};
        Settings trial;
        assign(trial, setting);
        add_part({std::string(trim(name)), {}, false, setting});
        return;
    }
    const std::optional<Input> input = input_named(argument);
    add_part({std::string(trim(name)), input.value_or(Input{.path = argument}), !input});
}

void ProjectSpec::add_option(const std::string& name, const Input& input) {
    add_part({std::string(trim(name)), input});
}

void ProjectSpec::add_part(const OptionPart& part) {
    SiteFile parts{{}, {part.setting}, {}, {}};
    if (part.setting.key.empty()) {
        check_input(part.input);
        parts = part.is_site_file ? read_site_file(part.input.path) : SiteFile{{part.input}, {}, {}, {}};
    }
    merge_option(make_option(part.name, std::move(parts)));
    sources_.emplace_back(part);
}

void ProjectSpec::merge_option(const DesignOption& option) {
    if (const DesignOption* known = find_option(merged_.options, option.name)) {
        DesignOption& same = merged_.options[known - merged_.options.data()];
        append(option.inputs, same.inputs);
        append(option.edits, same.edits);
        append(option.settings, same.settings);
    } else if (merged_.options.size() < most_options) {
        merged_.options.push_back(option);
    } else {
        refuse("there may be {} options at most.", most_options);
    }
}

void ProjectSpec::add(const Input& input) {
    check_input(input);
    merged_.inputs.push_back(input);
    sources_.emplace_back(input);
}

void ProjectSpec::add_site_file(const fs::path& path) {
    const SiteFile file = read_site_file(path);
    append(file.inputs, merged_.inputs);
    append(file.settings, merged_.settings);
    append(file.edits, merged_.edits);
    for (const NamedView& view : file.views) {
        std::erase_if(merged_.views, [&](const NamedView& earlier) { return earlier.name == view.name; });
        merged_.views.push_back(view);
    }
    for (const DesignOption& option : file.options) {
        merge_option(option);
    }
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
    ProjectSpec fresh = of(base_);
    for (const auto& source : sources_) {
        if (const Input* input = std::get_if<Input>(&source)) {
            fresh.add(*input);
        } else if (const OptionPart* part = std::get_if<OptionPart>(&source)) {
            fresh.add_part(*part);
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

Assignments ProjectSpec::view_settings() const {
    const std::string name = last_value(merged_.settings + from_caller_, "camera.view");
    if (name.empty()) {
        return {};
    }
    std::vector<std::string> names;
    for (const NamedView& view : merged_.views) {
        if (lower(view.name) == lower(name)) {
            return automatic_camera() + Assignments{{"camera.framing", "aerial"}} + view.settings;
        }
        names.push_back(view.name);
    }
    refuse(
        "the camera is {}, but must be aerial, street, lawn, top, or the name of a [[view]] in the site "
        "file{}.",
        in_quotes(name), names.empty() ? "" : ": " + list_some(names, 12));
}

Assignments ProjectSpec::chosen() const {
    return merged_.settings + view_settings() + from_caller_;
}

std::vector<std::string> ProjectSpec::option_names() const {
    std::vector<std::string> names;
    if (merged_.options.empty() || !last_value(chosen(), "proposal.option").empty()) {
        return names;
    }
    if (std::ranges::any_of(merged_.inputs, is_proposal)) {
        if (find_option(merged_.options, proposal_name) != nullptr) {
            refuse("the proposal= inputs are compared as {}, so no option may have that name.",
                   in_quotes(proposal_name));
        }
        names.emplace_back(proposal_name);
    }
    std::ranges::transform(merged_.options, std::back_inserter(names), &DesignOption::name);
    return names;
}

ProjectSpec ProjectSpec::variant(std::string_view option) const {
    ProjectSpec copy = *this;
    copy.set({"proposal.option", ""});
    copy.merged_.options.clear();
    const DesignOption* found = find_option(merged_.options, option);
    if (found == nullptr && lower(option) == lower(proposal_name) &&
        std::ranges::any_of(merged_.inputs, is_proposal)) {
        return copy;
    }
    const bool had_proposal = std::erase_if(copy.merged_.inputs, is_proposal) > 0;
    std::erase_if(copy.merged_.edits, [](const BuildingEdit& edit) { return edit.is_proposed; });
    if (found != nullptr) {
        copy.merged_ = with_option(copy.merged_, *found);
        // An option's own demand takes the place of the site's, of either kind.
        const Assignments own = growth_settings_of(found->settings);
        if (assigns(own, "growth.land") || assigns(own, "growth.floor_area")) {
            copy.set({"growth.land", "auto"});
            copy.set({"growth.floor_area", "auto"});
        }
        std::ranges::for_each(own, [&](const Assignment& one) { copy.set(one); });
    } else if (lower(option) != lower(existing_name) && lower(option) != "base") {
        // Growth scenarios call the site with no option "Base".
        std::vector<std::string> names{std::string(existing_name)};
        std::ranges::transform(merged_.options, std::back_inserter(names), &DesignOption::name);
        refuse("there is no option {}. Choose one of {}.", in_quotes(option),
               list_some(names, most_options + 1));
    }
    for (BuildingEdit& edit : copy.merged_.edits) {
        edit.may_miss = had_proposal && !edit.is_proposed;
    }
    return copy;
}

ProjectSpec ProjectSpec::narrowed() const {
    const std::string option = last_value(chosen(), "proposal.option");
    return option.empty() ? *this : variant(option);
}

std::vector<std::string> ProjectSpec::rule_names() const {
    const Assignments all = merged_.settings + from_caller_;
    const std::string list = last_value(all, "study.rule");
    std::vector<std::string> names;
    if ((list.find(',') == std::string::npos && !names_rule_file(list)) ||
        !last_value(all, "study.rule_file").empty()) {
        return names;
    }
    for (const std::string_view name : split(list, ",")) {
        if (!name.empty() && std::ranges::count(names, name) == 0) {
            names.emplace_back(name);
        }
    }
    return names;
}

ProjectSpec ProjectSpec::with_rule(const std::string& rule) const {
    ProjectSpec copy = *this;
    copy.set({"study.rule", names_rule_file(rule) ? "" : rule});
    copy.set({"study.rule_file", names_rule_file(rule) ? rule : ""});
    return copy;
}

std::vector<fs::path> ProjectSpec::site_files() const {
    return those_of<fs::path>(sources_);
}

std::vector<Input> ProjectSpec::loose_inputs() const {
    return those_of<Input>(sources_);
}

std::vector<fs::path> ProjectSpec::files() const {
    std::vector<fs::path> all = site_files();
    std::vector<Input> inputs = merged_.inputs;
    for (const DesignOption& option : merged_.options) {
        append(option.inputs, inputs);
    }
    for (const OptionPart& part : those_of<OptionPart>(sources_)) {
        if (part.is_site_file) {
            inputs.push_back(part.input);
        }
    }
    for (const Input& input : inputs) {
        if (!input.features) {
            all.push_back(input.path);
        }
    }
    std::ranges::copy_if(rule_names(), std::back_inserter(all), names_rule_file);
    for (const std::string& name : files_named(chosen())) {
        all.emplace_back(name);
    }
    return all;
}

}  // namespace sunfield
