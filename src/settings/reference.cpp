#include "settings/reference.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/resolve.h"

namespace sunfield {
namespace {

template <class Name>
std::string bundle_rows(const char* key) {
    const std::vector<std::string>& names = find_setting(key).choices;
    std::string rows;
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::vector<std::string> changes;
        for (const Assignment& change : bundle(static_cast<Name>(i))) {
            changes.push_back(fmt::format("`{}={}`", change.key, change.value));
        }
        rows += fmt::format("| `--{} {}` | {} |\n", key, names[i],
                            changes.empty() ? "the defaults" : join(changes));
    }
    return rows;
}

std::string key_of(const Setting& setting) {
    return setting.name.substr(setting.name.rfind('.') + 1);
}

std::string layer_default(const std::string& layer, const std::string& key) {
    return find_setting("layers." + layer + "." + key).toml(Settings());
}

bool differs_by_layer(const Setting& setting) {
    return std::ranges::any_of(layer_names, [&](const char* layer) {
        return layer_default(layer, key_of(setting)) != setting.toml(Settings());
    });
}

std::string setting_row(const Setting& setting) {
    const bool is_layered = !layer_of(setting).empty();
    return fmt::format("| `{}` | {} | {} | {} |\n",
                       is_layered ? "layers.NAME." + key_of(setting) : setting.name,
                       is_layered && differs_by_layer(setting) ? "[by layer](#layers)"
                                                               : "`" + setting.toml(Settings()) + "`",
                       accepted_values(setting), setting.help);
}

}  // namespace

std::string layer_of(const Setting& setting) {
    return setting.name.starts_with("layers.") ? std::string(split(setting.name, ".")[1]) : "";
}

std::vector<std::string> layer_defaults() {
    std::vector<std::string> lines{"| NAME |", "| --- |"};
    for (const char* layer : layer_names) {
        lines.push_back(fmt::format("| {} |", layer));
    }
    for (const Setting& setting : setting_table()) {
        if (layer_of(setting) == layer_names.front() && differs_by_layer(setting)) {
            lines[0] += " " + key_of(setting) + " |";
            lines[1] += " --- |";
            for (std::size_t i = 0; i < layer_names.size(); ++i) {
                lines[i + 2] += " " + layer_default(layer_names.at(i), key_of(setting)) + " |";
            }
        }
    }
    return lines;
}

std::string accepted_values(const Setting& setting) {
    switch (setting.type) {
        case ValueType::flag:
            return "true, false";
        case ValueType::choice:
            return join(setting.choices);
        case ValueType::color:
            return "#rrggbb";
        case ValueType::point:
            return "[east, north, up] in metres";
        case ValueType::place:
            return "[lat, lon]";
        case ValueType::circle:
            return "[lat, lon, metres]";
        case ValueType::interval:
            return std::string(
                trim(fmt::format("two of {} to {} {}", setting.range.min, setting.range.max, setting.unit)));
        case ValueType::file:
            return "a file";
        case ValueType::whole:
        case ValueType::number:
        case ValueType::size:
            return std::string(
                trim(fmt::format("{} to {} {}", setting.range.min, setting.range.max, setting.unit)));
        case ValueType::text:
            break;
    }
    return {};
}

std::string reference_page() {
    std::string page =
        "# Settings\n\n"
        "`sunfield settings` prints this page. Change a setting with `--set KEY=VALUE` or in a site file.\n"
        "The command line wins over the site file, and both win over the look and the quality.\n\n"
        "| setting | default | values | meaning |\n| --- | --- | --- | --- |\n";
    for (const Setting& setting : setting_table()) {
        if (const std::string layer = layer_of(setting); layer.empty() || layer == layer_names.front()) {
            page += setting_row(setting);
        }
    }
    page += "\n## Layers\n\nThe ground's layers, from the bottom up, with their defaults.\n\n" +
            join(layer_defaults(), "\n") + "\n";
    return page + "\n## Bundles\n\n| bundle | sets |\n| --- | --- |\n" + bundle_rows<Quality>("quality") +
           bundle_rows<Look>("look");
}

}  // namespace sunfield
