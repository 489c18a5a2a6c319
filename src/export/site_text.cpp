#include "export/site_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/input_keys.h"
#include "import/site_file.h"
#include "settings/reference.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

std::string input_text(const Input& input, const fs::path& folder) {
    const fs::path relative =
        fs::proximate(fs::absolute(input.path).parent_path(), folder) / input.path.filename();
    std::string text = fmt::format("\n[[input]]\npath = {}  # From this file's folder.\n",
                                   to_toml(relative.lexically_normal().string()));
    for (const InputKey& key : input_keys) {
        const std::string& value = input.*key.member;
        text += fmt::format("{}{} = {}  # {}\n", value.empty() ? "# " : "", key.name,
                            to_toml(value.empty() ? std::string(key.example) : value), key.help);
    }
    return text + fmt::format("{}swap_axes = true  # The file has latitude, or northing, first.\n",
                              input.swap_axes ? "" : "# ");
}

std::string setting_text(const Setting& setting, const Settings& settings, const Assignments& chosen) {
    const bool is_chosen = std::ranges::any_of(
        chosen, [&](const Assignment& one) { return &find_setting(one.key) == &setting; });
    const std::string values = accepted_values(setting);
    return fmt::format("\n## {}{}\n{}{} = {}\n", setting.help, values.empty() ? "" : " (" + values + ")",
                       is_chosen ? "" : "# ", setting.name.substr(setting.name.find('.') + 1),
                       setting.toml(settings));
}

}  // namespace

std::string site_text(std::span<const Input> inputs, const Assignments& chosen, const fs::path& folder) {
    std::string text = fmt::format(
        "## A Sunfield site. Draw it with: sunfield render THIS_FILE -o picture.png\n"
        "## To change a setting, take the # from the start of its line.\n\nformat = {}\n",
        site_file_format);
    const Settings settings = resolve(chosen);
    std::string section;
    for (const Setting& setting : setting_table()) {
        const std::size_t dot = setting.name.find('.');
        if (dot != std::string::npos && setting.name.substr(0, dot) != section) {
            if (section.empty()) {
                for (const Input& input : inputs) {
                    text += input_text(input, folder);
                }
            }
            section = setting.name.substr(0, dot);
            text += fmt::format("\n[{}]\n", section);
        }
        text += setting_text(setting, settings, chosen);
    }
    return text;
}

}  // namespace sunfield
