#include "document/site_file_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/fail.h"
#include "document/design_options.h"
#include "document/drawn_input.h"
#include "document/input_keys.h"
#include "import/roles.h"
#include "settings/reference.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

std::string path_text(const fs::path& path, const fs::path& folder) {
    return to_toml(path_from(folder, path));
}

std::string input_text(Input input, const fs::path& folder, std::string_view table = "input") {
    if (const std::optional<DrawnShape> shape = drawn_shape(input)) {
        return fmt::format("\n[[{}]]\nrole = {}\n{}", table, to_toml(input.role), drawn_keys(*shape));
    }
    if (input.features) {
        refuse(
            "{}: a site file and a shard can name only files. Write these features to one, and "
            "add that.",
            input.path.string());
    }
    input.role = role_of(input);
    std::string text = fmt::format("\n[[{}]]\npath = {}  # From this file's folder.\n", table,
                                   path_text(input.path, folder));
    for (const InputKey& key : input_keys) {
        const std::string& value = input.*key.member;
        if (value.empty() && !key.role.empty() && key.role != input.role) {
            continue;
        }
        text += fmt::format("{}{} = {}  # {}\n", value.empty() ? "# " : "", key.name,
                            to_toml(value.empty() ? std::string(key.example) : value), key.help);
    }
    return text + fmt::format("{}swap_axes = true  # The file has latitude, or northing, first.\n",
                              input.swap_axes ? "" : "# ");
}

std::string edits_text(std::span<const BuildingEdit> edits, std::string_view table = "building") {
    std::string text;
    for (const BuildingEdit& edit : edits) {
        text += fmt::format(
            "\n[[{}]]\nid = {}\nremove = {}\nheight = {}\ncolor = {}\nhighlight = {}\nlabel = {}\n", table,
            to_toml(edit.id), edit.remove, to_toml(edit.height_m), to_toml(edit.color), edit.highlight,
            to_toml(edit.label));
        text += edit.roof.empty() ? "" : fmt::format("roof = {}\n", to_toml(edit.roof));
        text += edit.walls.empty() ? "" : fmt::format("walls = {}\n", to_toml(edit.walls));
    }
    return text;
}

std::string keyframes_text(std::span<const Keyframe> keyframes) {
    std::string text;
    for (const Keyframe& key : keyframes) {
        text += fmt::format("\n[[keyframe]]\ntime = {}\nposition = {}\ntarget = {}\nfov = {}\n", key.time_s,
                            to_toml(key.position), to_toml(key.target), key.fov_deg);
    }
    return text;
}

std::string options_text(std::span<const DesignOption> options, const fs::path& folder) {
    std::string text;
    for (const DesignOption& option : options) {
        text += fmt::format("\n[[option]]\nname = {}\n", to_toml(option.name));
        if (assigns(option.settings, "proposal.clears_boundary")) {
            text += fmt::format("clears_boundary = {}\n", resolve(option.settings).proposal.clears_boundary);
        }
        if (const std::string swaps = swaps_of(option.settings); !swaps.empty()) {
            text += fmt::format("swap = {}\n", to_toml(swaps));
        }
        for (const Assignment& one : as_toml(growth_settings_of(option.settings))) {
            text += fmt::format("{} = {}\n", one.key, one.value);
        }
        for (const Input& input : option.inputs) {
            text += input_text(input, folder, "option.input");
        }
        text += edits_text(option.edits, "option.building");
    }
    return text;
}

std::string views_text(std::span<const NamedView> views) {
    std::string text;
    for (const NamedView& view : views) {
        text += fmt::format("\n[[view]]\nname = {}\n", to_toml(view.name));
        for (const Assignment& one : as_toml(view.settings)) {
            text += fmt::format("{} = {}\n", one.key.substr(one.key.find('.') + 1), one.value);
        }
    }
    return text;
}

/// Returns the last assignment to a setting, which is the one that counts, or null if there is none.
const Assignment* choice_of(const Setting& setting, const Assignments& chosen) {
    const auto found = std::find_if(chosen.rbegin(), chosen.rend(), [&](const Assignment& one) {
        return &find_setting(one.key) == &setting;
    });
    return found == chosen.rend() ? nullptr : &*found;
}

std::string setting_text(const Setting& setting, const Settings& settings, const Assignment* choice,
                         const fs::path& folder) {
    const std::string values = accepted_values(setting);
    const bool is_path = choice != nullptr && !files_named({*choice}).empty();
    return fmt::format("\n## {}{}\n{}{} = {}\n", setting.help, values.empty() ? "" : " (" + values + ")",
                       choice != nullptr ? "" : "# ", setting.name.substr(setting.name.rfind('.') + 1),
                       is_path ? path_text(trim(choice->value), folder) : setting.toml(settings));
}

std::string heading(const std::string& section) {
    const std::string layers =
        "\n## Each layer of the ground takes these keys under its own [layers.NAME]. Their defaults:\n## ";
    const bool is_first_layer = section == std::string("layers.") + layer_names.front();
    return fmt::format("{}\n[{}]\n", is_first_layer ? layers + join(layer_defaults(), "\n## ") : "", section);
}

}  // namespace

std::string path_from(const fs::path& folder, const fs::path& path) {
    return (fs::proximate(fs::absolute(path).parent_path(), folder) / path.filename())
        .lexically_normal()
        .string();
}

bool can_be_written(const SiteFile& site) {
    const auto are_written = [](const std::vector<Input>& inputs) {
        return std::ranges::all_of(inputs,
                                   [](const Input& input) { return !input.features || drawn_shape(input); });
    };
    return are_written(site.inputs) && std::ranges::all_of(site.options, are_written, &DesignOption::inputs);
}

std::string site_tables(const SiteFile& site, const fs::path& folder) {
    std::string text;
    for (const Input& input : site.inputs) {
        text += input_text(input, folder);
    }
    return text + edits_text(site.edits) + keyframes_text(site.keyframes) +
           options_text(site.options, folder) + views_text(site.views);
}

std::string site_text(const SiteFile& site, const fs::path& folder) {
    const Assignments& chosen = site.settings;
    std::string text = fmt::format(
        "## A Sunfield site. Draw it with: sunfield render THIS_FILE -o picture.png\n"
        "## To change a setting, take the # from the start of its line.\n\nformat = {}\n",
        site_file_format);
    const Settings settings = resolve(chosen);
    std::string section;
    for (const Setting& setting : setting_table()) {
        const Assignment* choice = choice_of(setting, chosen);
        if (const std::string layer = layer_of(setting);
            choice == nullptr && !layer.empty() && layer != layer_names.front()) {
            continue;
        }
        const std::size_t dot = setting.name.rfind('.');
        if (dot != std::string::npos && setting.name.substr(0, dot) != section) {
            if (section.empty()) {
                for (const Input& input : site.inputs) {
                    text += input_text(input, folder);
                }
            }
            section = setting.name.substr(0, dot);
            text += heading(section);
        }
        text += setting_text(setting, settings, choice, folder);
    }
    return text + edits_text(site.edits) + keyframes_text(site.keyframes) +
           options_text(site.options, folder) + views_text(site.views);
}

}  // namespace sunfield
