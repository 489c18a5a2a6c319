#include "settings/reference.h"

#include <fmt/core.h>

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

}  // namespace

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
        page += fmt::format("| `{}` | `{}` | {} | {} |\n", setting.name, setting.toml(Settings()),
                            accepted_values(setting), setting.help);
    }
    return page + "\n## Bundles\n\n| bundle | sets |\n| --- | --- |\n" + bundle_rows<Quality>("quality") +
           bundle_rows<Look>("look");
}

}  // namespace sunfield
