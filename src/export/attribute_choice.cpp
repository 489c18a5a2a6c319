#include "export/attribute_choice.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {

std::vector<bool> choose_attributes(const AttributeTable& table, const Settings& settings,
                                    Observer& observer) {
    constexpr std::size_t most_listed = 12;
    const std::vector<std::string>& names = table.names();
    const std::string wish = lower(trim(settings.exported.attributes));
    std::vector<bool> kept(names.size(), wish == "all");
    const std::string list = wish == "all" || wish == "none" ? "" : wish;
    for (const std::string_view wanted : split(list, ",")) {
        bool found = wanted.empty();
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (lower(trim(names[i])) == wanted) {
                kept[i] = true;
                found = true;
            }
        }
        if (!found) {
            refuse("export.attributes names {}, but no building has that field.{}", in_quotes(wanted),
                   names.empty() ? ""
                                 : fmt::format(" Did you mean {}?", in_quotes(nearest_word(wanted, names))));
        }
    }
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < names.size() && listed.size() < most_listed; ++i) {
        if (kept[i]) {
            listed.push_back(in_quotes(names[i]));
        }
    }
    if (const std::size_t more = std::count(kept.begin(), kept.end(), true) - listed.size();
        !listed.empty()) {
        observer.note(fmt::format("Whoever gets the file can read the attributes {}{}.{}", join(listed),
                                  more > 0 ? fmt::format(" and {} more", more) : "",
                                  wish == "all" ? " Choose with --attributes." : ""));
    }
    return kept;
}

}  // namespace sunfield
