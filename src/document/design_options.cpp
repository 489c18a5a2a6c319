#include "document/design_options.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "import/roles.h"

namespace sunfield {
namespace {

bool is_same_file(const Input& one, const Input& other) {
    std::error_code missing;
    return !one.features && std::filesystem::equivalent(one.path, other.path, missing) &&
           one.layer == other.layer;
}

}  // namespace

std::string swaps_of(const Assignments& settings) {
    std::vector<std::string> swaps;
    for (const Assignment& one : settings) {
        if (one.key == "proposal.swap" && !trim(one.value).empty()) {
            swaps.push_back(one.value);
        }
    }
    return join(swaps, ",");
}

Assignments growth_settings_of(Assignments settings) {
    std::erase_if(settings, [](const Assignment& one) { return !one.key.starts_with("growth."); });
    return settings;
}

DesignOption make_option(const std::string& name, SiteFile parts) {
    constexpr std::size_t longest_name = 60;
    if (name.empty() || name.size() > longest_name || lower(name) == lower(existing_name)) {
        refuse("an option needs a name of 1 to {} letters, such as A. It cannot be {}.", longest_name,
               in_quotes(existing_name));
    }
    if (parts.inputs.empty() && parts.edits.empty() && swaps_of(parts.settings).empty() &&
        growth_settings_of(parts.settings).empty()) {
        refuse("the option {} has no input and changes no building.", in_quotes(name));
    }
    return {name, std::move(parts.inputs), std::move(parts.edits), std::move(parts.settings)};
}

const DesignOption* find_option(const std::vector<DesignOption>& options, std::string_view name) {
    const auto found = std::ranges::find_if(
        options, [&](const DesignOption& one) { return lower(one.name) == lower(name); });
    return found == options.end() ? nullptr : &*found;
}

SiteFile with_option(SiteFile site, const DesignOption& option) {
    const SiteFile existing = site;
    site.options.clear();
    for (Input input : option.inputs) {
        if (std::ranges::any_of(existing.inputs,
                                [&](const Input& own) { return is_same_file(input, own); })) {
            continue;
        }
        const std::string role = role_of(input);
        if (role == "buildings" || role == "model" || role == "proposal") {
            input.role = "proposal";
        } else if (std::ranges::count(split("spaces trees cover protected zones roads", " "), role) == 0) {
            refuse(
                "{}: the option {} has this as {}, but an option may only add footprints, models, trees, "
                "cover and open spaces, or for growth protected land, zones and roads. Give it to the site "
                "itself.",
                input.path.string(), in_quotes(option.name), role);
        }
        input.is_of_option = true;
        site.inputs.push_back(std::move(input));
    }
    for (BuildingEdit edit : option.edits) {
        if (std::ranges::count(existing.edits, edit) == 0) {
            edit.is_proposed = true;
            site.edits.push_back(std::move(edit));
        }
    }
    const std::string swaps = swaps_of(option.settings);
    if (!swaps.empty()) {
        site.settings.push_back({"proposal.swap", swaps});
    } else if (site.inputs.size() == existing.inputs.size() && site.edits.size() == existing.edits.size() &&
               growth_settings_of(option.settings).empty()) {
        refuse("the option {} has nothing that the existing site does not have.", in_quotes(option.name));
    }
    std::ranges::copy_if(option.settings, std::back_inserter(site.settings),
                         [](const Assignment& one) { return one.key == "proposal.clears_boundary"; });
    return site;
}

}  // namespace sunfield
