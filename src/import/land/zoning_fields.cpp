#include "import/land/zoning_fields.h"

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

std::optional<double> number_in(const Tags& tags, std::string_view names, double most,
                                const std::string& where) {
    for (const std::string_view name : split(names, " ")) {
        if (const std::string_view text = tags[name]; !text.empty()) {
            const std::optional<double> number = parse_decimal(text);
            if (!number || *number < 0 || *number > most) {
                refuse("{} has {} as its {}, which must be a number from 0 to {}.", where, in_quotes(text),
                       name, most);
            }
            return number;
        }
    }
    return std::nullopt;
}

}  // namespace

Zoning read_zoning(const Tags& tags, double storey_m, const std::string& where) {
    std::string unreadable;
    Zoning zoning{tags.length_m("maxheight height", &unreadable),
                  number_in(tags, "far max_far floor_area_ratio fsi gfz", 40, where)};
    if (!unreadable.empty()) {
        refuse("{} has a height that cannot be read: {}.", where, unreadable);
    }
    // Beside a ratio, a height of 0 is what a table writes for a blank, and the other way round.
    const double storeys =
        number_in(tags, "max_storeys storeys max_levels levels max_floors floors", 200, where).value_or(0);
    if (storeys > 0) {
        zoning.height_m = std::min(zoning.height_m.value_or(1e9), storeys * storey_m);
    }
    if (zoning.height_m && zoning.floor_area_ratio == 0) {
        zoning.floor_area_ratio.reset();
    }
    if (!zoning.height_m && !zoning.floor_area_ratio) {
        if (tags["max_height"].empty() && tags["height"].empty() && tags["max_storeys"].empty() &&
            tags["storeys"].empty()) {
            refuse("{} states no limit. A zone needs a field max_height, max_storeys or far.", where);
        }
        zoning.height_m = 0;
    }
    return zoning;
}

}  // namespace sunfield
